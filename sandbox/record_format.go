package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// recordVersion numbers the stored form of a record. Every later release reads every earlier one.
const recordVersion = 1

// storedRecord is a Record as JSON. Its texts are taken out into one list: the
// script, each output in the input, and then the data of each effect.
type storedRecord struct {
	Version int             `json:"version"`
	Script  Script          `json:"script"`
	Input   Input           `json:"input"`
	Policy  policies.Policy `json:"policy"`
	Dir     string          `json:"dir"`
	Zone    string          `json:"zone,omitempty"`
	Funcs   []string        `json:"funcs,omitempty"`
	Hosts   []string        `json:"hosts,omitempty"`
	tape.Tape
	Texts []storedText `json:"texts"`
}

// A storedText has one of its fields, or none if it is empty.
type storedText struct {
	Text  string `json:"text,omitempty"`
	Bytes []byte `json:"bytes,omitempty"`
	Blob  string `json:"blob,omitempty"`
}

// swapTexts replaces each text by what swap makes of it, in copies of whatever held it.
func (s *storedRecord) swapTexts(swap func(string) string) {
	s.Script.Source = swap(s.Script.Source)
	s.Input.Tasks, s.Effects = slices.Clone(s.Input.Tasks), slices.Clone(s.Effects)
	for i := range s.Input.Tasks {
		for _, output := range [...]**string{&s.Input.Tasks[i].WorkerOutput, &s.Input.Tasks[i].TransformerOutput} {
			if *output != nil {
				*output = new(swap(**output))
			}
		}
	}
	for i := range s.Effects {
		if data := swap(string(s.Effects[i].Reply.Data)); data != "" {
			s.Effects[i].Reply.Data = []byte(data)
		} else {
			s.Effects[i].Reply.Data = nil
		}
	}
}

// Encode returns the record as JSON. It offers each text (the script, an input, a
// file) to put, which may keep it elsewhere and return a name for it, or return ""
// to leave it in the record. With a nil put, the JSON holds all.
func (r *Record) Encode(put func(text string) (name string, err error)) ([]byte, error) {
	stored := storedRecord{
		Version: recordVersion, Script: r.call.Script, Input: r.call.Input, Policy: r.call.Policy, Dir: r.call.Dir,
		Zone: r.zone, Funcs: r.funcs, Hosts: r.hosts, Tape: r.tape,
	}
	var err error
	stored.swapTexts(func(data string) string {
		var text storedText
		if put != nil && data != "" && err == nil {
			text.Blob, err = put(data)
		}
		switch {
		case text.Blob != "":
		case utf8.ValidString(data):
			text.Text = data
		default:
			text.Bytes = []byte(data)
		}
		stored.Texts = append(stored.Texts, text)
		return ""
	})
	if err != nil {
		return nil, fmt.Errorf("keeping a text of the record: %w", err)
	}
	return json.Marshal(stored)
}

// DecodeRecord reads what [Record.Encode] wrote, in this release or an earlier one.
// get returns a text that was kept elsewhere, and may be nil if none was.
func DecodeRecord(data []byte, get func(name string) (text string, err error)) (*Record, error) {
	var stored storedRecord
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > recordVersion:
		return nil, fmt.Errorf("the record is of version %d, and this sluice reads up to %d: upgrade it", stored.Version, recordVersion)
	case err != nil:
		return nil, fmt.Errorf("reading a record: %w", err)
	case stored.Version < 1:
		return nil, errors.New("this is not the record of a call: it has no version")
	}
	texts := stored.Texts
	stored.swapTexts(func(string) (data string) {
		switch {
		case err != nil:
			return ""
		case len(texts) == 0:
			err = errors.New("a text is missing")
			return ""
		case texts[0].Blob == "":
			data = texts[0].Text + string(texts[0].Bytes)
		case get == nil:
			err = fmt.Errorf("its text %s is kept elsewhere", texts[0].Blob)
		default:
			data, err = get(texts[0].Blob)
		}
		texts = texts[1:]
		return data
	})
	if err != nil {
		return nil, fmt.Errorf("reading a record: %w", err)
	}
	return &Record{
		call: Call{Script: stored.Script, Input: stored.Input, Policy: stored.Policy, Dir: stored.Dir},
		zone: stored.Zone, funcs: stored.Funcs, hosts: stored.Hosts, tape: stored.Tape,
	}, nil
}

// MarshalJSON is [Record.Encode] with all its texts, so that a result can travel with its record.
func (r *Record) MarshalJSON() ([]byte, error) { return r.Encode(nil) }

// UnmarshalJSON fills an empty record with what [Record.MarshalJSON] wrote.
func (r *Record) UnmarshalJSON(data []byte) error {
	decoded, err := DecodeRecord(data, nil)
	if err == nil {
		*r = *decoded
	}
	return err
}
