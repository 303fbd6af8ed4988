package weburl

import (
	"strconv"
	"strings"
)

// A record is a URL as the URL Standard models it. Every part is already percent-encoded.
type record struct {
	scheme, username, password, host, port, path string
	// query and fragment include their "?" and "#", so that an empty one differs from none.
	query, fragment string
	hasHost         bool
	opaque          bool // the path is not made of segments, as in mailto:
}

// defaultPort returns "" for a scheme that has none.
func defaultPort(scheme string) string {
	switch scheme {
	case "http", "ws":
		return "80"
	case "https", "wss":
		return "443"
	case "ftp":
		return "21"
	}
	return ""
}

func isSpecial(scheme string) bool { return scheme == "file" || defaultPort(scheme) != "" }

// parse reads input, which may be relative to base if that is not nil.
func parse(input string, base *record) (*record, bool) {
	input = withoutLineBreaks(strings.TrimFunc(input, func(c rune) bool { return c <= ' ' }))
	rest, fragment := cutBefore(input, "#")
	rest, query := cutBefore(rest, "?")
	scheme, rest := cutScheme(rest)
	u := &record{scheme: scheme}
	switch {
	case scheme != "":
		if base != nil && (base.scheme != scheme || !isSpecial(scheme)) {
			base = nil
		}
	case base == nil, base.opaque && !strings.HasPrefix(input, "#"):
		return nil, false
	default:
		u.scheme = base.scheme
	}
	if base != nil && rest == "" {
		*u = *base
	} else if !u.readLocation(rest, base) {
		return nil, false
	}
	if query != "" {
		u.setQuery(query)
	}
	u.fragment = percentEncode(fragment, fragmentSet)
	return u, true
}

// readLocation reads what stands between the scheme and the query.
func (u *record) readLocation(text string, base *record) bool {
	special := isSpecial(u.scheme)
	if special {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	switch {
	case u.scheme == "file":
		return u.readFileLocation(text, base)
	case special && (base == nil || strings.HasPrefix(text, "//")):
		return u.readAuthorityAndPath(strings.TrimLeft(text, "/"))
	case strings.HasPrefix(text, "//"):
		return u.readAuthorityAndPath(text[2:])
	case base != nil:
		u.username, u.password, u.host, u.port, u.hasHost = base.username, base.password, base.host, base.port, base.hasHost
		if !strings.HasPrefix(text, "/") {
			u.path = string(u.shorten([]byte(base.path)))
		}
	case !strings.HasPrefix(text, "/"):
		u.path, u.opaque = percentEncode(text, ""), true
		return true
	}
	u.appendPath(text)
	return true
}

func (u *record) readFileLocation(text string, base *record) bool {
	u.hasHost = true
	switch {
	case strings.HasPrefix(text, "//"):
		host, path := cutBefore(text[2:], "/")
		if isDrive(host) {
			host, path = "", text[1:]
		}
		if !u.setHost(host) {
			return false
		}
		text = path
	case base != nil:
		u.host = base.host
		switch drive := firstSegment(base.path); {
		case isDrive(firstSegment(text)):
		case !strings.HasPrefix(text, "/"):
			u.path = string(u.shorten([]byte(base.path)))
		case isDrive(drive):
			u.path = "/" + drive
		}
	}
	u.appendPath(text)
	return true
}

func (u *record) readAuthorityAndPath(text string) bool {
	authority, path := cutBefore(text, "/")
	at := strings.LastIndexByte(authority, '@')
	if at >= 0 {
		username, password, _ := strings.Cut(authority[:at], ":")
		u.username, u.password = percentEncode(username, userinfoSet), percentEncode(password, userinfoSet)
	}
	host, port, _ := cutPort(authority[at+1:])
	if host == "" && authority != "" || !u.setHost(host) || !u.setPort(port) {
		return false
	}
	u.appendPath(path)
	return true
}

func (u *record) setHost(text string) bool {
	host, ok := "", u.scheme == "file" || !isSpecial(u.scheme)
	if text != "" {
		host, ok = parseHost(text, isSpecial(u.scheme))
	}
	if u.scheme == "file" && host == "localhost" {
		host = ""
	}
	if ok {
		u.host, u.hasHost = host, true
	}
	return ok
}

func (u *record) setPort(digits string) bool {
	if digits != "" {
		number, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			return false
		}
		digits = strconv.FormatUint(number, 10)
	}
	if u.port = digits; digits == defaultPort(u.scheme) {
		u.port = ""
	}
	return true
}

func (u *record) setQuery(query string) {
	if isSpecial(u.scheme) {
		u.query = percentEncode(query, querySet+"'")
	} else {
		u.query = percentEncode(query, querySet)
	}
}

// appendPath adds the segments of text to the path, following "." and "..".
func (u *record) appendPath(text string) {
	if text == "" && !isSpecial(u.scheme) {
		return
	}
	path := []byte(u.path)
	for rest, more := strings.TrimPrefix(text, "/"), true; more; {
		var segment string
		segment, rest, more = strings.Cut(rest, "/")
		switch dots := countDots(segment); {
		case dots > 0:
			if dots == 2 {
				path = u.shorten(path)
			}
			if !more {
				path = append(path, '/')
			}
		case u.scheme == "file" && len(path) == 0 && isDrive(segment):
			path = append(path, '/', segment[0], ':')
		default:
			path = append(append(path, '/'), percentEncode(segment, pathSet)...)
		}
	}
	u.path = string(path)
}

// shorten drops the last segment, unless that is a drive letter.
func (u *record) shorten(path []byte) []byte {
	if u.scheme == "file" && len(path) == len("/C:") && isDrive(string(path[1:])) {
		return path
	}
	end := len(path) - 1
	for end > 0 && path[end] != '/' {
		end--
	}
	return path[:max(end, 0)]
}

func (u *record) hostAndPort() string {
	if u.port == "" {
		return u.host
	}
	return u.host + ":" + u.port
}

func (u *record) href() string {
	authority := ""
	switch {
	case u.password != "":
		authority = "//" + u.username + ":" + u.password + "@"
	case u.username != "":
		authority = "//" + u.username + "@"
	case u.hasHost:
		authority = "//"
	case strings.HasPrefix(u.path, "//"):
		authority = "/." // or the path would be read back as a host
	}
	return u.scheme + ":" + authority + u.hostAndPort() + u.path + u.query + u.fragment
}

func (u *record) origin() string {
	if defaultPort(u.scheme) != "" {
		return u.scheme + "://" + u.hostAndPort()
	}
	if u.scheme == "blob" {
		if inner, ok := parse(u.path, nil); ok && (inner.scheme == "http" || inner.scheme == "https") {
			return inner.origin()
		}
	}
	return "null"
}
