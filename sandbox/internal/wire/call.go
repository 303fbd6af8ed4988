package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// The parts of a KindCall frame, after its head.
const (
	partSeed = iota + 1
	partSource
	partInput
	partTexts
)

// A lastHead is the head of a Conn's latest call in both its forms. The next is
// mostly the same, and JSON would cost a tenth of a small call.
type lastHead struct {
	call Call
	json []byte
}

// SendCall sends the frame that starts a call.
func (c *Conn) SendCall(call *Call) error {
	head := *call
	head.Seed, head.Script.Source, head.Input, head.Texts = nil, "", nil, nil
	if c.last.json == nil || !reflect.DeepEqual(&head, &c.last.call) {
		encoded, err := json.Marshal(&head)
		if err != nil {
			return fmt.Errorf("encoding the head of a call: %w", err)
		}
		c.last = lastHead{head, encoded}
	}
	parts := make([][]byte, 0, partTexts+len(call.Texts))
	parts = append(parts, c.last.json, call.Seed, Bytes(call.Script.Source), call.Input)
	for _, text := range call.Texts {
		parts = append(parts, Bytes(text))
	}
	return c.Send(KindCall, 0, parts...)
}

// DecodeCall reads a frame that SendCall sent.
func (c *Conn) DecodeCall(frame Frame) (*Call, error) {
	if c.last.json == nil || !bytes.Equal(frame.Part(0), c.last.json) {
		var head Call
		if err := frame.Head(&head); err != nil {
			return nil, err
		}
		c.last = lastHead{head, frame.Part(0)}
	}
	call := new(c.last.call)
	call.Seed, call.Script.Source, call.Input = frame.Part(partSeed), frame.Text(partSource), frame.Part(partInput)
	for i := partTexts; i < len(frame.Parts); i++ {
		call.Texts = append(call.Texts, frame.Text(i))
	}
	return call, nil
}
