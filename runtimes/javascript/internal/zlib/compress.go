package zlib

import (
	"compress/flate"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/andybalholm/brotli"
)

const (
	gzipID1, gzipID2 = 0x1f, 0x8b
	gzipUnix         = 3
	methodDeflate    = 8
	zlibHasDict      = 0x20
)

type encoder interface {
	io.WriteCloser
	Flush() error
}

// A compressor frames the stream itself, since compress/gzip and compress/zlib
// write other headers than zlib does and cannot make a full flush.
type compressor struct {
	format     format
	level      int
	window     int // Brotli's alone
	dictionary []byte
	out        io.Writer

	encoder  encoder
	sum      hash.Hash32
	taken    int64
	complete bool
}

func (c *compressor) progress() (int64, bool) { return c.taken, c.complete }

func (c *compressor) process(input []byte, flush flush) error {
	if c.complete {
		return nil
	}
	if c.encoder == nil {
		if err := c.begin(); err != nil {
			return err
		}
	}
	if _, err := c.encoder.Write(input); err != nil {
		return err
	}
	c.taken += int64(len(input))
	if c.sum != nil {
		c.sum.Write(input)
	}

	switch flush {
	case flushNone:
		return nil
	case flushFinish:
		return c.finish()
	}
	err := c.encoder.Flush()
	if err == nil && flush == flushFull && c.format != formatBrotli {
		// What follows must not refer to what went before.
		c.encoder, err = flate.NewWriter(c.out, c.level)
	}
	return err
}

func (c *compressor) begin() (err error) {
	var header []byte
	switch c.format {
	case formatBrotli:
		c.encoder = brotli.NewWriterOptions(c.out, brotli.WriterOptions{Quality: c.level, LGWin: c.window})
		return nil
	case formatGzip:
		c.sum, c.dictionary = crc32.NewIEEE(), nil
		header = gzipHeader(c.level)
	case formatZlib:
		c.sum = adler32.New()
		header = zlibHeader(c.level, c.dictionary)
	}
	if _, err := c.out.Write(header); err != nil {
		return err
	}
	c.encoder, err = flate.NewWriterDict(c.out, c.level, c.dictionary)
	return err
}

func (c *compressor) finish() error {
	c.complete = true
	if err := c.encoder.Close(); err != nil {
		return err
	}
	var trailer []byte
	switch c.format {
	case formatGzip:
		trailer = binary.LittleEndian.AppendUint32(trailer, c.sum.Sum32())
		trailer = binary.LittleEndian.AppendUint32(trailer, uint32(c.taken))
	case formatZlib:
		trailer = c.sum.Sum(nil)
	}
	_, err := c.out.Write(trailer)
	return err
}

func gzipHeader(level int) []byte {
	var effort byte
	switch level {
	case flate.BestCompression:
		effort = 2
	case flate.NoCompression, flate.BestSpeed:
		effort = 4
	}
	return []byte{gzipID1, gzipID2, methodDeflate, 0, 0, 0, 0, 0, effort, gzipUnix}
}

func zlibHeader(level int, dictionary []byte) []byte {
	word := uint16(0x7800)
	switch {
	case level == flate.DefaultCompression || level == 6:
		word |= 2 << 6
	case level > 6:
		word |= 3 << 6
	case level > 1:
		word |= 1 << 6
	}
	if len(dictionary) > 0 {
		word |= zlibHasDict
	}
	header := binary.BigEndian.AppendUint16(nil, word+31-word%31)
	if len(dictionary) > 0 {
		header = binary.BigEndian.AppendUint32(header, adler32.Checksum(dictionary))
	}
	return header
}
