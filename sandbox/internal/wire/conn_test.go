package wire

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/runtimes"
)

func TestACallArrivesAsItWasSent(t *testing.T) {
	var pipe bytes.Buffer
	conn := NewConn(&pipe, &pipe)
	sent := &Call{Seed: []byte{1, 2}, Clock: []int64{7}, Call: runtimes.Call{
		Script: runtimes.Script{Language: runtimes.JavaScript, Source: "\x00é\xff"},
		Input:  []byte("{}"), Texts: []string{"", strings.Repeat("é\"\n", bufferSize)},
	}}
	if err := conn.SendCall(sent); err != nil {
		t.Fatal(err)
	}
	frame, err := conn.Receive(Bounds{Parts: 6, Bytes: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := NewConn(nil, nil).DecodeCall(frame); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %.200v, %v", got, err)
	}
}

func TestAFrameIsBoundedBeforeItIsRead(t *testing.T) {
	for name, start := range map[string]string{
		"many parts":  "\x03\x00\x00\x00\x00\xff\xff\xff\xff",
		"a huge part": "\x03\x00\x00\x00\x00\x01\x00\x00\x00\xff\xff\xff\xff",
	} {
		if _, err := NewConn(strings.NewReader(start), io.Discard).Receive(Bounds{Parts: 2, Bytes: 100}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// FuzzReceive checks that whatever is taken for a frame is within bounds, and is sent as the same bytes.
func FuzzReceive(f *testing.F) {
	f.Add([]byte("\x06\x01\x00\x00\x00\x02\x00\x00\x00\x03\x00\x00\x00\x02\x00\x00\x00loghi"))
	f.Add([]byte("\x01\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var again bytes.Buffer
		conn := NewConn(bytes.NewReader(data), &again)
		frame, err := conn.Receive(Bounds{Parts: 3, Bytes: 64})
		if err != nil {
			return
		}
		if len(frame.Parts) > 3 || len(bytes.Join(frame.Parts, nil)) > 64 {
			t.Fatalf("past the bounds: %q", frame.Parts)
		}
		if err := conn.Send(frame.Kind, frame.ID, frame.Parts...); err != nil || !bytes.HasPrefix(data, again.Bytes()) {
			t.Fatalf("%q was sent again as %q: %v", data, again.Bytes(), err)
		}
	})
}
