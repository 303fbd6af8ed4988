package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/sluice-run/sluice/policies"
)

// maxLine leaves room for a script and an input at their limits, escaped, so that
// as a rule the sandbox refuses what is too large, in an answer to that very call.
func maxLine(policy policies.Policy) int64 {
	const envelope, noOverflow = 1 << 20, 1 << 40
	return envelope + 2*(min(policy.Max(policies.LimitScript), noOverflow)+min(policy.Max(policies.LimitInput), noOverflow))
}

// A sieve reads the lines that are messages, and answers the others with an error.
type sieve struct {
	from     *bufio.Reader
	refusals io.Writer
	maxLine  int64

	number int    // of the last line read
	passed []byte // what is left of it
	err    error
}

func (s *sieve) Read(p []byte) (int, error) {
	for len(s.passed) == 0 {
		if s.err != nil {
			return 0, s.err
		}
		s.sift()
	}
	n := copy(p, s.passed)
	s.passed = s.passed[n:]
	return n, nil
}

func (s *sieve) sift() {
	line, whole := s.readLine()
	// PowerShell starts a pipe with a byte order mark.
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	switch {
	case !whole:
		s.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("is longer than %d bytes; raise that with --max-input", s.maxLine))
	case len(line) == 0:
	case !json.Valid(line):
		s.refuse(nil, jsonrpc.CodeParseError, "is not JSON; send each message as one line")
	default:
		var err error
		if s.passed, err = messagesIn(line); err != nil {
			s.refuse(idOf(line), jsonrpc.CodeInvalidRequest, "is not a JSON-RPC 2.0 message: "+err.Error())
		}
	}
}

// readLine reads to the end of a line, and keeps no more of it than fits.
func (s *sieve) readLine() (line []byte, whole bool) {
	s.number++
	for {
		piece, err := s.from.ReadSlice('\n')
		if int64(len(line)) <= s.maxLine {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			s.err = err
			return line, int64(len(line)) <= s.maxLine
		}
	}
}

// messagesIn checks a line of JSON that holds a message or a batch, and returns it as lines for the SDK.
//
// Only calls stay in a batch. The SDK would wait for an answer to a notification
// before it sent the others, and ends the session at an id that comes twice.
func messagesIn(line []byte) ([]byte, error) {
	var batch []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		_, err := decode(line)
		if err != nil {
			return nil, err
		}
		return append(line, '\n'), nil
	}
	var calls [][]byte
	var others []byte
	ids := map[jsonrpc.ID]bool{}
	for _, text := range batch {
		message, err := decode(text)
		switch call, _ := message.(*jsonrpc.Request); {
		case err != nil:
			return nil, err
		case call == nil || !call.IsCall():
			others = append(append(others, text...), '\n')
		case ids[call.ID]:
			return nil, fmt.Errorf("two calls have the id %v", call.ID.Raw())
		default:
			calls, ids[call.ID] = append(calls, text), true
		}
	}
	if len(calls) == 0 {
		return others, nil
	}
	return slices.Concat([]byte("["), bytes.Join(calls, []byte(",")), []byte("]\n"), others), nil
}

func decode(text []byte) (jsonrpc.Message, error) {
	if text[0] != '{' {
		return nil, errors.New("a message is an object")
	}
	return jsonrpc.DecodeMessage(text)
}

// idOf returns the id of a faulty message, or nil if it has no valid one.
func idOf(line []byte) any {
	var message struct{ ID any }
	if json.Unmarshal(line, &message) != nil {
		return nil
	}
	id, _ := jsonrpc.MakeID(message.ID)
	return id.Raw()
}

func (s *sieve) refuse(id any, code int64, fault string) {
	problem := jsonrpc.Error{Code: code, Message: fmt.Sprintf("line %d %s", s.number, fault)}
	if err := json.NewEncoder(s.refusals).Encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": problem}); err != nil {
		s.err = err
	}
}
