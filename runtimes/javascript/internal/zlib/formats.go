package zlib

import (
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"io"
	"reflect"
	"strings"

	"github.com/andybalholm/brotli"
)

// The optional parts of a gzip header (RFC 1952).
const (
	gzipHasCRC = 1 << (iota + 1)
	gzipHasExtra
	gzipHasName
	gzipHasComment
	gzipReserved = 0xe0
)

func dataError(message string) error { return &zlibError{"Z_DATA_ERROR", -3, message} }

// decode reads one whole stream. Like Node, it ignores what follows.
func decode(format format, dictionary []byte, s *source, out io.Writer) error {
	if format == formatEither {
		format = formatZlib
		if s.more() && s.data[0] == gzipID1 {
			format = formatGzip
		}
	}
	var err error
	switch format {
	case formatBrotli:
		err = decodeBrotli(s, out)
	case formatGzip:
		err = decodeGzipMember(s, out)
		for err == nil && s.more() && s.data[0] != 0 {
			err = decodeGzipMember(s, out)
		}
	case formatZlib:
		err = decodeZlib(s, dictionary, out)
	default:
		_, err = inflate(s, dictionary, out)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &zlibError{"Z_BUF_ERROR", -5, "unexpected end of file"}
	}
	return err
}

func inflate(s *source, dictionary []byte, out io.Writer) (int64, error) {
	size, err := io.Copy(out, flate.NewReaderDict(s, dictionary))
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt {
		err = dataError("invalid compressed data")
	}
	return size, err
}

func decodeZlib(s *source, dictionary []byte, out io.Writer) error {
	var word [4]byte
	if _, err := io.ReadFull(s, word[:2]); err != nil {
		return err
	}
	switch {
	case binary.BigEndian.Uint16(word[:])%31 != 0:
		return dataError("incorrect header check")
	case word[0]&0x0f != methodDeflate:
		return dataError("unknown compression method")
	case word[0]>>4 > 7:
		return dataError("invalid window size")
	case word[1]&zlibHasDict == 0:
		dictionary = nil
	case len(dictionary) == 0:
		return &zlibError{"Z_NEED_DICT", 2, "Missing dictionary"}
	default:
		bad := &zlibError{"Z_NEED_DICT", 2, "Bad dictionary"}
		if err := expect(s, binary.BigEndian, adler32.Checksum(dictionary), bad); err != nil {
			return err
		}
	}
	sum := adler32.New()
	if _, err := inflate(s, dictionary, io.MultiWriter(out, sum)); err != nil {
		return err
	}
	return expect(s, binary.BigEndian, sum.Sum32(), dataError("incorrect data check"))
}

func decodeGzipMember(s *source, out io.Writer) error {
	if err := skipGzipHeader(s); err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	size, err := inflate(s, nil, io.MultiWriter(out, sum))
	if err != nil {
		return err
	}
	if err := expect(s, binary.LittleEndian, sum.Sum32(), dataError("incorrect data check")); err != nil {
		return err
	}
	return expect(s, binary.LittleEndian, uint32(size), dataError("incorrect length check"))
}

func skipGzipHeader(s *source) error {
	var field [2]byte
	if _, err := io.ReadFull(s, field[:]); err != nil {
		return err
	}
	if field != [2]byte{gzipID1, gzipID2} {
		return dataError("incorrect header check")
	}
	if _, err := io.ReadFull(s, field[:]); err != nil {
		return err
	}
	method, flags := field[0], field[1]
	if method != methodDeflate {
		return dataError("unknown compression method")
	}
	if flags&gzipReserved != 0 {
		return dataError("unknown header flags set")
	}

	// Input that ends early is noticed by whatever reads next.
	skip := func(n int64) { _, _ = io.CopyN(io.Discard, s, n) }
	skip(6)
	if flags&gzipHasExtra != 0 {
		if _, err := io.ReadFull(s, field[:]); err != nil {
			return err
		}
		skip(int64(binary.LittleEndian.Uint16(field[:])))
	}
	for _, text := range []byte{gzipHasName, gzipHasComment} {
		for next := flags & text; next != 0; {
			next, _ = s.ReadByte()
		}
	}
	if flags&gzipHasCRC != 0 {
		skip(2)
	}
	return nil
}

// expect reads a 32-bit field, and returns mismatch unless it holds want.
func expect(s *source, order binary.ByteOrder, want uint32, mismatch error) error {
	var word [4]byte
	if _, err := io.ReadFull(s, word[:]); err != nil {
		return err
	}
	if order.Uint32(word[:]) != want {
		return mismatch
	}
	return nil
}

// decodeBrotli tells the library's errors by their text and kind, as it exports none.
func decodeBrotli(s *source, out io.Writer) error {
	_, err := io.Copy(out, brotli.NewReader(s))
	if err == nil {
		return nil
	}
	name, fromLibrary := strings.CutPrefix(err.Error(), "brotli: ")
	if name == "excessive input" {
		return nil
	}
	if number := reflect.ValueOf(err); fromLibrary && number.CanInt() {
		return &zlibError{"ERR__ERROR_FORMAT_" + name, int(number.Int()), "Decompression failed"}
	}
	return err
}
