package wire

import "github.com/sluice-run/sluice/runtimes"

// The parts of a KindCall frame, after its head.
const (
	partSource = iota + 1
	partInput
	partTexts
)

// SendCall sends the frame that starts a call.
func (c *Conn) SendCall(call *Call) error {
	head := *call
	head.Script.Source = ""
	parts := make([][]byte, 0, partTexts+len(call.Texts))
	source := Bytes(call.Script.Source)
	if call.Script.Language == runtimes.Wasm {
		source = nil // the worker has had it in a KindModule frame
	}
	parts = append(parts, source, call.Input)
	for _, text := range call.Texts {
		parts = append(parts, Bytes(text))
	}
	return c.SendHead(KindCall, 0, &head, parts...)
}

// DecodeCall reads what SendCall sent.
func DecodeCall(frame Frame) (*Call, error) {
	call := new(Call)
	if err := frame.Head(call); err != nil {
		return nil, err
	}
	call.Script.Source, call.Input = frame.Text(partSource), frame.Part(partInput)
	for i := partTexts; i < len(frame.Parts); i++ {
		call.Texts = append(call.Texts, frame.Text(i))
	}
	return call, nil
}
