package command

import (
	"bytes"
	"strings"
)

// A capture keeps one of a program's streams, up to a limit.
type capture struct {
	room     int64 // negative once the limit is passed
	overflow func()
	stream   func(lines string)

	kept     []byte
	streamed int
}

func (c *capture) Write(p []byte) (int, error) {
	if c.room -= int64(len(p)); c.room < 0 {
		c.overflow()
		return len(p), nil
	}
	c.kept = append(c.kept, p...)
	if end := bytes.LastIndexByte(p, '\n'); end >= 0 {
		c.pass(len(c.kept) - len(p) + end + 1)
	}
	return len(p), nil
}

// pass streams what is kept up to end.
func (c *capture) pass(end int) {
	if c.stream != nil && end > c.streamed {
		c.stream(text(c.kept[c.streamed:end]))
		c.streamed = end
	}
}

// finish returns the whole stream. One that passed the limit is dropped and not cut.
func (c *capture) finish() string {
	if c.room < 0 {
		return ""
	}
	c.pass(len(c.kept))
	return text(c.kept)
}

func text(data []byte) string { return strings.ToValidUTF8(string(data), "\uFFFD") }
