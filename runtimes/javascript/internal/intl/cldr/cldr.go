// Package cldr holds locale data from the Unicode Common Locale Data
// Repository. Each section is decoded on first use and then shared by every
// call in the process, so callers must not change what they are given.
package cldr

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed data/*.gz
var files embed.FS

// Data gives access to the sections. Its zero value is ready, and it is safe
// for concurrent use.
type Data struct {
	sections sync.Map // by sectionKey
}

type sectionKey struct{ file, name string }

func section[T any](d *Data, file, name string) T {
	key := sectionKey{file, name}
	if value, ok := d.sections.Load(key); ok {
		return value.(T)
	}
	var value T
	if err := decode(file, name, &value); err != nil {
		panic(fmt.Errorf("read the embedded locale data %s of %s: %w", name, file, err))
	}
	d.sections.Store(key, value)
	return value
}

func decode(file, name string, into any) error {
	compressed, err := files.Open("data/" + file + ".gz")
	if err != nil {
		return err
	}
	defer func() { _ = compressed.Close() }()
	text, err := gzip.NewReader(compressed)
	if err != nil {
		return err
	}
	for lines := bufio.NewReader(text); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return err
		}
		if value, ok := bytes.CutPrefix(line, []byte(name+"\t")); ok {
			return json.Unmarshal(value, into)
		}
	}
}

// A Locale is the data of one locale.
type Locale struct {
	// ID is the locale's name in CLDR, such as "en" or "de-CH".
	ID   string
	data *Data
}

type tags struct {
	Offered map[string]string // the ID for each tag
	Known   string            // separated by spaces
}

func (d *Data) tags() *tags { return section[*tags](d, "common", "tags") }

// English returns the locale of en-US.
func (d *Data) English() Locale { return Locale{"en", d} }

// Locale returns the locale with exactly this canonical tag, if it is embedded.
func (d *Data) Locale(tag string) (Locale, bool) {
	if tag == "en-US" || tag == "en" {
		return d.English(), true
	}
	id, ok := d.tags().Offered[tag]
	return Locale{id, d}, ok
}

// Offered lists the IDs of the embedded locales.
func (d *Data) Offered() []string {
	return slices.Compact(slices.Sorted(maps.Values(d.tags().Offered)))
}

// Knows reports whether CLDR has a locale with this tag, embedded or not.
func (d *Data) Knows(tag string) bool {
	return strings.Contains(" "+d.tags().Known+" ", " "+tag+" ")
}

// Language returns the first subtag of the locale's ID.
func (l Locale) Language() string {
	language, _, _ := strings.Cut(l.ID, "-")
	return language
}

// Aliases gives the replacements for outdated and overlong subtags.
type Aliases struct{ Language, Region map[string]string }

// Aliases returns the replacements for subtags.
func (d *Data) Aliases() *Aliases { return section[*Aliases](d, "common", "aliases") }
