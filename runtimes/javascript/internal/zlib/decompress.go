package zlib

import (
	"io"
	"runtime"
)

// A decompressor gives Go's decoders, which pull their input, the pieces that a
// script pushes. The decoder has a goroutine, and only one of the two runs at a time.
type decompressor struct {
	source   *source
	result   <-chan error
	complete bool
	err      error
}

func newDecompressor(format format, dictionary []byte, out io.Writer) *decompressor {
	s := &source{pieces: make(chan piece), hungry: make(chan struct{})}
	result := make(chan error, 1)
	go func() {
		s.receive()
		result <- decode(format, dictionary, s, out)
	}()
	d := &decompressor{source: s, result: result}
	// A script may drop a stream halfway.
	runtime.AddCleanup(d, func(pieces chan piece) { close(pieces) }, s.pieces)
	return d
}

func (d *decompressor) progress() (int64, bool) { return d.source.taken, d.complete }

func (d *decompressor) process(input []byte, flush flush) error {
	if d.complete {
		return d.err
	}
	d.source.pieces <- piece{data: input, last: flush == flushFinish}
	select {
	case <-d.source.hungry:
	case d.err = <-d.result:
		d.complete = true
	}
	return d.err
}

type piece struct {
	data []byte
	last bool
}

// A source is the decoder's input. It is an io.ByteReader so that compress/flate
// reads nothing past the end of its stream.
type source struct {
	pieces chan piece
	hungry chan struct{}
	piece
	taken int64
}

func (s *source) receive() {
	var open bool
	s.piece, open = <-s.pieces
	s.last = s.last || !open
}

// more waits for input, and reports whether there is any.
func (s *source) more() bool {
	for len(s.data) == 0 && !s.last {
		s.hungry <- struct{}{}
		s.receive()
	}
	return len(s.data) > 0
}

func (s *source) Read(p []byte) (int, error) {
	if !s.more() {
		return 0, io.EOF
	}
	n := copy(p, s.data)
	s.data = s.data[n:]
	s.taken += int64(n)
	return n, nil
}

func (s *source) ReadByte() (byte, error) {
	if !s.more() {
		return 0, io.EOF
	}
	next := s.data[0]
	s.data = s.data[1:]
	s.taken++
	return next, nil
}
