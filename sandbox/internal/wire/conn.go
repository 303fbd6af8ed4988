// Package wire is the protocol between the host and its workers.
//
// A frame is a list of byte strings, so that large texts travel once and
// unescaped. All numbers are little-endian:
//
//	kind uint8, id uint32, count uint32, count × (size uint32), the parts
//
// The host does not trust a worker's frames: each is bounded before it is read.
package wire

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"unsafe"
)

const (
	headerSize = 9
	bufferSize = 64 << 10
)

// ErrTooLarge is the cause of a frame that is past the reader's bounds.
var ErrTooLarge = errors.New("frame too large")

// A Frame is one message.
type Frame struct {
	Kind  Kind
	ID    uint32
	Parts [][]byte

	skipped []int
}

// Skipped reports whether the i-th part was too long for the reader to keep.
func (f Frame) Skipped(i int) bool { return slices.Contains(f.skipped, i) }

// Part returns the i-th part, or nil if there is none.
func (f Frame) Part(i int) []byte {
	if i >= len(f.Parts) {
		return nil
	}
	return f.Parts[i]
}

// Text returns the i-th part as a string, without copying. The part must not
// be changed afterwards.
func (f Frame) Text(i int) string {
	part := f.Part(i)
	return unsafe.String(unsafe.SliceData(part), len(part))
}

// Head decodes the first part.
func (f Frame) Head(into any) error {
	if err := json.Unmarshal(f.Part(0), into); err != nil {
		return fmt.Errorf("reading the head of a frame: %w", err)
	}
	return nil
}

// Bytes returns text as a part to send, without copying.
func Bytes(text string) []byte {
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

// Bounds are the most that a reader takes in one frame.
type Bounds struct {
	Parts int
	Bytes int64
	// Keep, if set, gives the most bytes to keep of a part. A longer one is read past, and left empty.
	Keep func(kind Kind, part int) int64
}

// A Conn carries frames both ways. Any goroutine may send, and one at a time may receive.
type Conn struct {
	in   *bufio.Reader
	last lastHead

	sending sync.Mutex
	out     *bufio.Writer
}

// NewConn returns a Conn over the two halves of a channel.
func NewConn(in io.Reader, out io.Writer) *Conn {
	return &Conn{in: bufio.NewReaderSize(in, bufferSize), out: bufio.NewWriterSize(out, bufferSize)}
}

// NewBriefConn is NewConn for a channel that carries one call, where large
// buffers cost more to allocate than they save.
func NewBriefConn(in io.Reader, out io.Writer) *Conn {
	return &Conn{in: bufio.NewReader(in), out: bufio.NewWriter(out)}
}

// SendHead sends a frame whose first part is head as JSON.
func (c *Conn) SendHead(kind Kind, id uint32, head any, parts ...[]byte) error {
	encoded, err := json.Marshal(head)
	if err != nil {
		return fmt.Errorf("encoding the head of a frame: %w", err)
	}
	return c.Send(kind, id, append([][]byte{encoded}, parts...)...)
}

// Send sends a frame.
func (c *Conn) Send(kind Kind, id uint32, parts ...[]byte) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	header := append(c.out.AvailableBuffer(), byte(kind))
	header = binary.LittleEndian.AppendUint32(header, id)
	header = binary.LittleEndian.AppendUint32(header, uint32(len(parts)))
	for _, part := range parts {
		if int64(len(part)) > math.MaxUint32 {
			return ErrTooLarge
		}
		header = binary.LittleEndian.AppendUint32(header, uint32(len(part)))
	}
	// A bufio.Writer keeps its first error for Flush to report.
	_, _ = c.out.Write(header)
	for _, part := range parts {
		_, _ = c.out.Write(part)
	}
	return c.out.Flush()
}

// Receive waits for the next frame. With ErrTooLarge, the frame's kind is set,
// and the Conn is of no further use.
func (c *Conn) Receive(bounds Bounds) (Frame, error) {
	header, err := c.in.Peek(headerSize)
	if err != nil {
		return Frame{}, err
	}
	frame := Frame{Kind: Kind(header[0]), ID: binary.LittleEndian.Uint32(header[1:])}
	count := int64(binary.LittleEndian.Uint32(header[5:]))
	if count > int64(bounds.Parts) {
		return frame, ErrTooLarge
	}
	_, _ = c.in.Discard(headerSize) // it was peeked
	sizes := make([]byte, 4*count)
	if _, err := io.ReadFull(c.in, sizes); err != nil {
		return frame, err
	}
	frame.Parts = make([][]byte, count)
	room := bounds.Bytes
	for i := range frame.Parts {
		size := int64(binary.LittleEndian.Uint32(sizes[4*i:]))
		if room -= size; room < 0 {
			return frame, ErrTooLarge
		}
		if bounds.Keep != nil && size > bounds.Keep(frame.Kind, i) {
			frame.skipped = append(frame.skipped, i)
			_, err = c.in.Discard(int(size))
		} else {
			frame.Parts[i] = make([]byte, size)
			_, err = io.ReadFull(c.in, frame.Parts[i])
		}
		if err != nil {
			return frame, err
		}
	}
	return frame, nil
}
