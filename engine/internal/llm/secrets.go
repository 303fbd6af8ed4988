package llm

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

const (
	maskText = "[redacted]"
	// Local servers take any key, so people set ones like "x" and "ollama". To
	// mask the first would garble errors, and to mask the second, replies.
	shortestInErrors  = 4
	shortestInReplies = 12
)

// secrets are the credentials of a request, longest first.
type secrets []string

func secretsOf(request *Request) secrets {
	values := []string{request.Endpoint.Key}
	for name, value := range request.Headers {
		if namesCredential(name) {
			values = append(values, value[strings.LastIndexByte(value, ' ')+1:])
		}
	}
	if u, err := url.Parse(request.Endpoint.URL); err == nil {
		if password, ok := u.User.Password(); ok {
			values = append(values, password, base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
		}
		for name, given := range u.Query() {
			if namesCredential(name) {
				values = append(values, given...)
			}
		}
	}
	var all secrets
	for _, value := range values {
		if len(value) >= shortestInErrors {
			all = append(all, value, url.QueryEscape(value), strings.ReplaceAll(value, "/", `\/`))
		}
	}
	all = slices.Compact(all)
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	return all
}

func namesCredential(name string) bool {
	return slices.ContainsFunc([]string{"auth", "key", "token", "secret", "password", "cookie", "sig"},
		func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
}

// unmistakable returns the secrets that no reply holds by chance.
func (s secrets) unmistakable() secrets {
	return slices.DeleteFunc(slices.Clone(s), func(secret string) bool { return len(secret) < shortestInReplies })
}

func (s secrets) mask(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret, maskText)
	}
	return text
}

// maskedText gathers streamed text and passes it on. It holds back an ending
// that the next piece could make into a secret.
type maskedText struct {
	secrets secrets
	onText  func(string)
	whole   strings.Builder
	held    string
}

func (m *maskedText) write(piece string) {
	text := m.secrets.mask(m.held + piece)
	safe := len(text)
	for _, secret := range m.secrets {
		for start := max(len(text)-len(secret), 0); start < safe; start++ {
			if strings.HasPrefix(secret, text[start:]) {
				safe = start
			}
		}
	}
	m.held = text[safe:]
	m.pass(text[:safe])
}

func (m *maskedText) end() string {
	m.pass(m.held)
	return m.whole.String()
}

func (m *maskedText) pass(text string) {
	m.whole.WriteString(text)
	if text != "" && m.onText != nil {
		m.onText(text)
	}
}
