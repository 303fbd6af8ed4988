package runtimes

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// A Language is what a script is written in.
type Language string

// The languages that sluice runs.
const (
	JavaScript Language = "javascript"
	TypeScript Language = "typescript"
	Python     Language = "python"
	Wasm       Language = "wasm"
)

// ParseLanguage reads a language's name or its usual short form, in any letter case.
func ParseLanguage(name string) (Language, bool) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "javascript", "js", "mjs", "cjs":
		return JavaScript, true
	case "typescript", "ts", "mts", "cts":
		return TypeScript, true
	case "python", "py":
		return Python, true
	case "wasm", "webassembly":
		return Wasm, true
	}
	return "", false
}

// LanguageOf tells a file's language by its extension.
func LanguageOf(path string) (Language, bool) {
	return ParseLanguage(strings.TrimPrefix(filepath.Ext(path), "."))
}

// A Script is a lambda's code and the place that it came from.
type Script struct {
	Language Language `json:"language"`
	// Source is UTF-8 text as the user wrote it, or the bytes of a Wasm module.
	Source string `json:"source,omitempty"`
	// Name is what errors call the script, usually its path as the user gave it.
	Name string `json:"name,omitempty"`
	// Dir is the folder where its imports start, and its __dirname. Empty means
	// the call's working directory.
	Dir string `json:"dir,omitempty"`
	// PrintIsOutput lets a Python script go without an entry point or a return:
	// its output is then what it printed, less trailing newlines.
	PrintIsOutput bool `json:"printIsOutput,omitempty"`
}

// scriptJSON has a place for a source that is not UTF-8, which a JSON string would garble.
type scriptJSON struct {
	scriptFields
	Binary []byte `json:"binary,omitempty"`
}

type scriptFields Script

// MarshalJSON keeps the bytes of a Wasm module whole.
func (s Script) MarshalJSON() ([]byte, error) {
	encoded := scriptJSON{scriptFields: scriptFields(s)}
	if !utf8.ValidString(s.Source) {
		encoded.Source, encoded.Binary = "", []byte(s.Source)
	}
	return json.Marshal(encoded)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Script) UnmarshalJSON(data []byte) error {
	decoded := scriptJSON{scriptFields: scriptFields(*s)}
	err := json.Unmarshal(data, &decoded)
	if *s = Script(decoded.scriptFields); decoded.Binary != nil {
		s.Source = string(decoded.Binary)
	}
	return err
}
