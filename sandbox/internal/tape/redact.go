package tape

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// minSecret is the length below which a value is too common to look for in other text.
const minSecret = 4

// A redactor swaps values for markers and back. The markers are made from the
// call's seed, so no text holds one by chance.
type redactor struct {
	tape  *Tape
	swaps []swap
}

type swap struct{ value, marker string }

func (t *Tape) newRedactor() *redactor { return &redactor{tape: t} }

func (r *redactor) add(name, value string) {
	if len(value) < minSecret {
		return
	}
	quoted, _ := json.Marshal(value) // a string cannot fail
	for _, spelling := range [...]swap{
		{value, "plain"},
		{string(quoted[1 : len(quoted)-1]), "json"},
		{strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), "url"},
		{url.QueryEscape(value), "form"},
		{base64.StdEncoding.EncodeToString([]byte(value)), "base64"},
	} {
		marker := "redacted-" + r.tape.digest([]byte(spelling.marker + " " + name))[:20]
		r.swaps = append(r.swaps, swap{spelling.value, marker})
	}
	// One value may hold another.
	slices.SortStableFunc(r.swaps, func(a, b swap) int { return len(b.value) - len(a.value) })
}

// addVariable passes over those that every lambda may read: they are no
// secret, and their values turn up in paths and prose for other reasons.
func (r *redactor) addVariable(name, value string) {
	if !slices.Contains([]string{"HOME", "TZ", "LANG", "NODE_ENV"}, name) {
		r.add(name, value)
	}
}

// withCredentials returns a redactor that also knows those in a request's headers.
func (r *redactor) withCredentials(headers [][2]string) *redactor {
	with := &redactor{tape: r.tape, swaps: slices.Clone(r.swaps)}
	for _, header := range headers {
		if name := strings.ToLower(header[0]); isCredential(name) {
			with.add("header "+name, header[1])
			if _, token, hasScheme := strings.Cut(header[1], " "); hasScheme {
				with.add("token "+name, token)
			}
		}
	}
	return with
}

func isCredential(header string) bool {
	return slices.ContainsFunc([]string{"auth", "cookie", "key", "token", "secret", "password", "session", "signature"},
		func(word string) bool { return strings.Contains(header, word) })
}

func (r *redactor) redact(effect Effect) Effect {
	return r.replace(effect, func(s swap) (old, replacement string) { return s.value, s.marker })
}

func (r *redactor) restore(effect Effect) Effect {
	return r.replace(effect, func(s swap) (old, replacement string) { return s.marker, s.value })
}

// replace changes nothing that the effect shares with others. It goes over each
// text once, since a lambda can choose values that are found in the markers of others.
func (r *redactor) replace(e Effect, pair func(swap) (old, replacement string)) Effect {
	if len(r.swaps) == 0 {
		return e
	}
	// A Replacer is slow, and most texts hold nothing for it.
	replacerFor := func(holds func(old string) bool) *strings.Replacer {
		var pairs []string
		for _, s := range r.swaps {
			if old, replacement := pair(s); holds(old) {
				pairs = append(pairs, old, replacement)
			}
		}
		if pairs == nil {
			return nil
		}
		return strings.NewReplacer(pairs...)
	}
	texts := []*string{&e.Request.To, &e.Reply.Name, &e.Reply.StatusText}
	if e.Request.Op != runtimes.OpEnv {
		texts = append(texts, &e.Request.Name)
	}
	e.Reply.Headers, e.Reply.Entries = slices.Clone(e.Reply.Headers), slices.Clone(e.Reply.Entries)
	for i := range e.Reply.Headers {
		texts = append(texts, &e.Reply.Headers[i][1])
	}
	for i := range e.Reply.Entries {
		texts = append(texts, &e.Reply.Entries[i].Name)
	}
	if e.Error != nil {
		e.Error = new(*e.Error)
		texts = append(texts, &e.Error.Message, &e.Error.Hint)
	}
	for _, text := range texts {
		if replacer := replacerFor(func(old string) bool { return strings.Contains(*text, old) }); replacer != nil {
			*text = replacer.Replace(*text)
		}
	}
	if replacer := replacerFor(func(old string) bool { return bytes.Contains(e.Reply.Data, []byte(old)) }); replacer != nil {
		e.Reply.Data = []byte(replacer.Replace(string(e.Reply.Data)))
	}
	return e
}

// lostCredential is what a replay finds in a reply's header that held one.
const lostCredential = "redacted"

// withoutCredentials returns a reply's headers less the values of cookies and tokens.
func withoutCredentials(headers [][2]string) [][2]string {
	headers = slices.Clone(headers)
	for i, header := range headers {
		switch name := header[0]; {
		case name == "set-cookie":
			cookie, _, _ := strings.Cut(header[1], "=")
			headers[i][1] = cookie + "=" + lostCredential
		case name == "authorization", strings.HasSuffix(name, "-token"), strings.HasSuffix(name, "api-key"), strings.HasSuffix(name, "-secret"):
			headers[i][1] = lostCredential
		}
	}
	return headers
}
