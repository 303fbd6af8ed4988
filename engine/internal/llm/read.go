package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/sluice-run/sluice/engine"
)

const (
	// maxBodyBytes counts the wire, where each streamed token takes some 300 bytes.
	maxBodyBytes = 64 << 20
	maxToolCalls = 128
)

var errEndedEarly = errors.New("the reply was cut off: the stream ended early")

// A draft is a reply that is being put together from its chunks.
type draft struct {
	call    *call
	shown   maskedText
	refusal strings.Builder
	calls   []*draftCall
	tokens  engine.Tokens
	finish  string
}

type draftCall struct {
	index     int
	id, name  string
	arguments strings.Builder
}

// read goes by the body's first character, since servers ignore "stream" and
// mislabel what they send.
func (c *call) read(body io.ReadCloser) (Reply, error) {
	d := &draft{call: c, shown: maskedText{secrets: c.secrets.unmistakable(), onText: c.OnText}}
	reader := bufio.NewReader(http.MaxBytesReader(nil, body, maxBodyBytes))
	first, err := firstCharacter(reader)
	switch {
	case errors.Is(err, io.EOF):
		err = nil
	case err != nil:
	case strings.ContainsRune("deir:", first): // data, event, error, id, retry or a comment
		err = d.readStream(reader)
	default:
		err = d.readWhole(reader)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the reply is too large: the limit is %d MiB", maxBodyBytes>>20)
	}
	if err != nil {
		return Reply{Tokens: d.tokens}, err
	}
	return d.reply()
}

func firstCharacter(reader *bufio.Reader) (rune, error) {
	for {
		r, _, err := reader.ReadRune()
		if err != nil {
			return 0, fmt.Errorf("the reply was cut off: %w", err)
		}
		if !strings.ContainsRune(" \t\r\n\ufeff", r) {
			return r, reader.UnreadRune()
		}
	}
}

func (d *draft) readWhole(body io.Reader) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return fmt.Errorf("the reply was cut off: %w", err)
	}
	return d.add(data)
}

func (d *draft) readStream(body *bufio.Reader) error {
	// The decoder would drop a last event that no blank line follows.
	closed := io.MultiReader(&errorFields{lines: body}, strings.NewReader("\n\n"))
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(closed)})
	for events.Next() {
		data := bytes.TrimSpace(events.Event().Data)
		if string(data) == "[DONE]" {
			return nil
		}
		if events.Event().Type == "error" {
			return d.reported(data)
		}
		if len(data) == 0 {
			continue
		}
		if err := d.add(data); err != nil {
			return err
		}
	}
	switch {
	case d.finish != "":
		return nil
	case events.Err() != nil:
		return fmt.Errorf("%w: %w", errEndedEarly, events.Err())
	}
	return errEndedEarly
}

// errorFields makes an event of each "error:" line. Some releases of llama.cpp
// send one in mid-reply and then [DONE], and a decoder drops fields that it does not know.
type errorFields struct {
	lines *bufio.Reader
	line  []byte
	err   error
}

func (f *errorFields) Read(p []byte) (int, error) {
	if len(f.line) == 0 && f.err == nil {
		f.line, f.err = f.lines.ReadBytes('\n')
		if message, ok := bytes.CutPrefix(f.line, []byte("error:")); ok {
			f.line = append([]byte("event: error\ndata:"), message...)
		}
	}
	n := copy(p, f.line)
	if f.line = f.line[n:]; n > 0 {
		return n, nil
	}
	return 0, f.err
}

func (d *draft) reported(data []byte) error {
	return fmt.Errorf("the server reported an error: %s", d.call.quote(errorMessage(data)))
}

func (d *draft) add(data []byte) error {
	var chunk completion
	if json.Unmarshal(data, &chunk) != nil {
		if errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
			return errEndedEarly
		}
		return fmt.Errorf("the answer is not a chat completion: %s", d.call.quote(string(data)))
	}
	if chunk.Error != nil {
		return d.reported(data)
	}
	if chunk.Usage != nil {
		d.tokens = engine.Tokens(*chunk.Usage)
	}
	for _, choice := range chunk.Choices {
		if choice.Index != 0 {
			continue
		}
		d.finish = cmp.Or(choice.FinishReason, d.finish)
		message := cmp.Or(choice.Delta, choice.Message, &wireMessage{})
		d.shown.write(string(message.Content))
		d.refusal.WriteString(message.Refusal)
		for _, piece := range message.ToolCalls {
			if d.addCall(piece, choice.Delta != nil); len(d.calls) > maxToolCalls {
				return fmt.Errorf("the reply has more than %d tool calls", maxToolCalls)
			}
		}
	}
	return nil
}

// addCall goes by the id as well as the index, which some servers leave at 0.
func (d *draft) addCall(piece wireCall, streamed bool) {
	for _, call := range slices.Backward(d.calls) {
		if streamed && call.index == piece.Index && (piece.ID == "" || piece.ID == call.id) {
			call.name = cmp.Or(call.name, piece.Function.Name)
			call.arguments.WriteString(string(piece.Function.Arguments))
			return
		}
	}
	call := &draftCall{index: piece.Index, id: piece.ID, name: piece.Function.Name}
	call.arguments.WriteString(string(piece.Function.Arguments))
	d.calls = append(d.calls, call)
}

func (d *draft) reply() (Reply, error) {
	reply := Reply{Message: Message{Role: "assistant", Content: d.shown.end()}, Tokens: d.tokens}
	for i, call := range d.calls {
		reply.Message.ToolCalls = append(reply.Message.ToolCalls, ToolCall{
			ID: cmp.Or(call.id, fmt.Sprintf("call_%d", i+1)), Name: call.name,
			Arguments: d.shown.secrets.mask(call.arguments.String()),
		})
	}
	switch {
	case d.finish == "length":
		return reply, errors.New(`the reply was cut off at the token limit (finish_reason "length")`)
	case d.finish == "content_filter" || d.finish == "error":
		return reply, fmt.Errorf("the reply was cut off (finish_reason %q)", d.finish)
	case len(d.calls) > 0 || strings.TrimSpace(reply.Message.Content) != "":
		return reply, nil
	case d.refusal.Len() > 0:
		return reply, fmt.Errorf("the model refused: %s", d.call.quote(d.refusal.String()))
	}
	return reply, errors.New("the reply is empty")
}
