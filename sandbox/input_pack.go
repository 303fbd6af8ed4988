package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// maxEagerText is the size up to which a text goes with the call. A longer one
// crosses when the lambda reads it, which costs a round trip and may save a copy.
const maxEagerText = 64 << 10

// A packedInput is an input in the form of runtimes.Call.
type packedInput struct {
	json  []byte
	texts []string
	eager int // how many of the texts go with the call
	size  int
}

func (in Input) pack() (packedInput, error) {
	var p packedInput
	// The short texts come first, so each long one's index is known only after a count.
	in.eachText(func(text string) {
		if len(text) <= maxEagerText {
			p.eager++
		}
	})
	p.texts = make([]string, p.eager)
	short := 0
	var err error
	p.json, err = in.encode(func(dst []byte, text string) []byte {
		index := short
		if len(text) <= maxEagerText {
			p.texts[index] = validUTF8(text)
			p.size += len(text)
			short++
		} else if index = len(p.texts) - 1; index < p.eager || p.texts[index] != text { // both outputs may be one text
			p.texts = append(p.texts, validUTF8(text))
			p.size += len(text)
			index++
		}
		return strconv.AppendInt(dst, int64(index), 10)
	})
	p.size += len(p.json)
	return p, err
}

func (in Input) eachText(visit func(string)) {
	for i := range in.Tasks {
		for _, text := range [...]*string{in.Tasks[i].WorkerOutput, in.Tasks[i].TransformerOutput} {
			if text != nil {
				visit(*text)
			}
		}
	}
}

// deeperThan reports whether valid JSON nests more than so many levels.
func deeperThan(json []byte, most int64) bool {
	if int64(len(json)) <= 2*most {
		return false
	}
	var depth int64
	for i, quoted := 0, false; i < len(json) && depth <= most; i++ {
		switch c := json[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth--
		}
	}
	return depth > most
}

// An encoder writes an input as JSON, in the order of fields that lambdas see.
// It does so by hand because it runs for every call.
type encoder struct {
	json []byte
	err  error
}

// encode writes each upstream output with appendText.
func (in Input) encode(appendText func(dst []byte, text string) []byte) ([]byte, error) {
	e := encoder{json: append(make([]byte, 0, 512), `{"tasks":[`...)}
	for i := range in.Tasks {
		if i > 0 {
			e.raw(",")
		}
		e.task(&in.Tasks[i], appendText)
	}
	e.raw(`],"meta":{"transformerId":`).text(in.Meta.TransformerID)
	e.raw(`,"lambdaName":`).text(in.Meta.LambdaName)
	e.raw(`,"dependencyCount":`).number(float64(in.Meta.DependencyCount))
	e.raw(`,"executionId":`).text(in.Meta.ExecutionID)
	e.end(in.Meta.Extra)
	e.end(in.Extra)
	return e.json, e.err
}

func (e *encoder) task(task *TaskResult, appendText func([]byte, string) []byte) {
	optional := func(key, value string) {
		if value != "" {
			e.raw(key).text(value)
		}
	}
	e.raw(`{"taskId":`).text(task.TaskID)
	optional(`,"taskTitle":`, task.TaskTitle)
	optional(`,"taskType":`, task.TaskType)
	optional(`,"status":`, task.Status)
	e.raw(`,"duration":`).number(task.Duration)
	if task.WorkerOutput != nil {
		e.json = appendText(e.raw(`,"workerOutput":`).json, *task.WorkerOutput)
	}
	if task.AgentRole != nil {
		e.raw(`,"agentRole":`).text(*task.AgentRole)
	}
	if task.QCResult != nil {
		verdict := *task.QCResult
		verdict.Issues, verdict.RequiredFixes = append([]string{}, verdict.Issues...), append([]string{}, verdict.RequiredFixes...)
		e.raw(`,"qcResult":`).value(verdict)
	}
	if task.TransformerOutput != nil {
		e.json = appendText(e.raw(`,"transformerOutput":`).json, *task.TransformerOutput)
	}
	optional(`,"lambdaName":`, task.LambdaName)
	e.end(task.Extra)
}

// end closes an object after its further fields.
func (e *encoder) end(extra map[string]any) {
	if len(extra) > 0 {
		for _, key := range slices.Sorted(maps.Keys(extra)) {
			e.raw(",").text(key).raw(":").value(extra[key])
		}
	}
	e.raw("}")
}

func (e *encoder) raw(text string) *encoder {
	e.json = append(e.json, text...)
	return e
}

func (e *encoder) text(text string) *encoder {
	e.json = appendString(e.json, text)
	return e
}

func (e *encoder) number(n float64) {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		n = 0
	}
	e.json = strconv.AppendFloat(e.json, n, 'f', -1, 64)
}

func (e *encoder) value(value any) {
	encoded, err := json.Marshal(value)
	if err != nil && e.err == nil {
		e.err = fmt.Errorf("writing the lambda's input: %w", err)
	}
	e.json = append(e.json, encoded...)
}

func appendString(dst []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' || c >= utf8.RuneSelf {
			quoted, _ := json.Marshal(text) // a string cannot fail
			return append(dst, quoted...)
		}
	}
	return append(append(append(dst, '"'), text...), '"')
}
