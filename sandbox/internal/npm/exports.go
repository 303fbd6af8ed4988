package npm

import (
	"bytes"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
)

// maxNesting is far more levels of conditions than any package has.
const maxNesting = 16

// Export returns the path that the field "exports" gives for a subpath.
func (m *Manifest) Export(subpath string) (string, error) {
	if m.subpaths == nil {
		m.subpaths = subpathsOf(m.Exports)
	}
	switch target := lookUp(m.subpaths, subpath); {
	case target != "":
		return m.inside(target, "exports")
	case subpath == ".":
		return "", failure("ERR_PACKAGE_PATH_NOT_EXPORTED", `No "exports" main defined in %s`, m.Path())
	}
	return "", failure("ERR_PACKAGE_PATH_NOT_EXPORTED", `Package subpath '%s' is not defined by "exports" in %s`, subpath, m.Path())
}

// Import returns what the field "imports" gives for a specifier that starts
// with "#": an absolute path, or the specifier of a package or built-in.
func (m *Manifest) Import(specifier string) (string, error) {
	var table map[string]json.RawMessage
	_ = json.Unmarshal(m.Imports, &table) // anything but an object defines nothing
	switch target := lookUp(table, specifier); {
	case target == "":
		return "", failure("ERR_PACKAGE_IMPORT_NOT_DEFINED", "Package import specifier %q is not defined in package %s", specifier, m.Path())
	case IsPath(target) || target[0] == '#':
		return m.inside(target, "imports")
	default:
		return target, nil
	}
}

// subpathsOf expands the short forms of "exports", which give the main entry point alone.
func subpathsOf(exports json.RawMessage) map[string]json.RawMessage {
	var table map[string]json.RawMessage
	_ = json.Unmarshal(exports, &table) // a string or a list leaves it empty
	for key := range table {
		if strings.HasPrefix(key, ".") {
			return table
		}
	}
	return map[string]json.RawMessage{".": exports}
}

// lookUp returns the target for a key, or "". It takes the build for require
// wherever there is one, so that import and require share one instance.
func lookUp(table map[string]json.RawMessage, key string) string {
	value, exact := table[key]
	star := "*"
	if !exact {
		value, star = matchPattern(table, key)
	}
	for _, format := range []string{"require", "import"} {
		if target, _ := choose(value, format, maxNesting); target != "" {
			return strings.ReplaceAll(target, "*", star)
		}
	}
	return ""
}

// matchPattern finds the pattern with the longest text before its star, and
// among those the longest. It also returns what the star stands for.
func matchPattern(table map[string]json.RawMessage, key string) (value json.RawMessage, star string) {
	best := ""
	for pattern := range table {
		before, after, ok := strings.Cut(pattern, "*")
		if !ok || len(key) < len(pattern) || !strings.HasPrefix(key, before) || !strings.HasSuffix(key, after) {
			continue
		}
		if at := strings.Index(best, "*"); len(before) > at || len(before) == at && len(pattern) > len(best) {
			best, value, star = pattern, table[pattern], key[len(before):len(key)-len(after)]
		}
	}
	return value, star
}

// choose follows conditions, in the order written, down to a target. A null
// settles the matter with no target.
func choose(value json.RawMessage, format string, depth int) (target string, settled bool) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	first, err := decoder.Token()
	if err != nil || depth == 0 {
		return "", false
	}
	opening, nested := first.(json.Delim)
	if !nested {
		target, _ = first.(string)
		return target, true
	}
	for decoder.More() {
		var condition json.Token = "default"
		if opening == '{' {
			condition, _ = decoder.Token() // Decode reports it too
		}
		var inner json.RawMessage
		if decoder.Decode(&inner) != nil {
			break
		}
		if condition != "default" && condition != "node" && condition != format {
			continue
		}
		if target, settled = choose(inner, format, depth-1); target != "" || settled && opening == '{' {
			return target, true
		}
	}
	return "", false
}

// inside returns the path of a target, which is a relative URL that may not leave the package.
func (m *Manifest) inside(target, field string) (string, error) {
	rest, valid := strings.CutPrefix(target, "./")
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	for part := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '/' || c == '\\' }) {
		valid = valid && part != "." && part != ".." && !strings.EqualFold(part, "node_modules")
	}
	if !valid {
		return "", failure("ERR_INVALID_PACKAGE_TARGET", "Invalid %q target %q defined in the package config %s", field, target, m.Path())
	}
	return filepath.Join(m.Dir, rest), nil
}
