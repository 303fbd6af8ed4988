package broker

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/idna"
)

// afterHost splits a URL, or a reference to one, into what comes before its path, the path, and the query.
var afterHost = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:[A-Za-z][A-Za-z0-9+.-]*:)?//[^/?#]*)?([^?#]*)(\?[^#]*)?`)
})

// parseURL reads a reference as the URL standard does, where net/url would
// refuse it (a stray %) or spell it otherwise. RawPath is the path to send.
func parseURL(base *url.URL, reference string) (*url.URL, error) {
	parts := afterHost().FindStringSubmatch(strings.TrimSpace(reference))
	origin, path, query := parts[1], escape(parts[2], "\"<>`{}"), escape(parts[3], `"<>`)
	if origin == "" && !strings.HasPrefix(path, "/") { // a relative path, or no URL at all
		return base.Parse(path + query)
	}
	target, err := base.Parse(origin + "/" + query)
	if err == nil {
		err = spellHost(target)
	}
	if err != nil || path == "" {
		return target, err
	}
	if target.Path, err = url.PathUnescape(path); err != nil {
		target.Path = path
	}
	target.RawPath = path
	return target, nil
}

// spellHost puts a host in the ASCII form that net/http would dial, so that all
// judge the same one. In lower case "gİthub.com" is "github.com", and in DNS it is not.
func spellHost(target *url.URL) error {
	name := target.Hostname()
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil
	}
	spelt, err := idna.Lookup.ToASCII(name)
	if err != nil {
		return fmt.Errorf("%.100q is not the name of a host", name)
	}
	target.Host = strings.Replace(target.Host, name, spelt, 1)
	return nil
}

// href spells a URL from parseURL as it is sent.
func href(u *url.URL) string {
	if u.RawPath == "" {
		return u.String()
	}
	return strings.TrimSuffix(u.Scheme+"://"+u.Host+u.RawPath+"?"+u.RawQuery, "?")
}

// escape percent-encodes spaces, controls, all beyond ASCII, and the characters given.
func escape(text, more string) string {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || strings.IndexByte(more, c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// toLatin1 returns a header's value as bytes, one for each character, as Node
// and CPython send it. A value that does not fit goes as UTF-8.
func toLatin1(value string) string {
	encoded := make([]byte, 0, len(value))
	for _, r := range value {
		if r > 0xff {
			return value
		}
		encoded = append(encoded, byte(r))
	}
	return string(encoded)
}

func fromLatin1(value string) string {
	runes := make([]rune, len(value))
	for i := range len(value) {
		runes[i] = rune(value[i])
	}
	return string(runes)
}
