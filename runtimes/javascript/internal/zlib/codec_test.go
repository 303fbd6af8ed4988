package zlib

import (
	"bytes"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAnySplitOfAStreamGivesTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]format{formatRaw, formatZlib, formatGzip, formatBrotli}).Draw(t, "format")
		pieces := rapid.SliceOfN(rapid.SliceOf(rapid.ByteRange('a', 'c')), 0, 4).Draw(t, "pieces")
		packed, unpacked := &output{room: math.MaxInt64}, &output{room: math.MaxInt64}

		c := &compressor{format: format, level: rapid.IntRange(0, 9).Draw(t, "level"), window: 16, out: packed}
		var err error
		for _, piece := range pieces {
			err = errors.Join(err, c.process(piece, flush(rapid.IntRange(0, 3).Draw(t, "flush"))))
		}
		err = errors.Join(err, c.process(nil, flushFinish))

		d := newDecompressor(format, nil, unpacked)
		for piece := range slices.Chunk(packed.take(), rapid.IntRange(1, 20).Draw(t, "size")) {
			err = errors.Join(err, d.process(piece, flushNone))
		}
		if err = errors.Join(err, d.process(nil, flushFinish)); err != nil {
			t.Fatal(err)
		}
		if got, want := unpacked.take(), slices.Concat(pieces...); !bytes.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestADroppedStreamReleasesItsGoroutine(t *testing.T) {
	d := newDecompressor(formatGzip, nil, &output{})
	if err := d.process([]byte{gzipID1}, flushNone); err != nil {
		t.Fatal(err)
	}
	ended := d.result
	for range 1000 {
		runtime.GC()
		select {
		case <-ended:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Fatal("the decoder still waits for input")
}
