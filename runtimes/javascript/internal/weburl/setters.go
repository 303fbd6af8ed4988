package weburl

import "strings"

// set is the setter of one of a URL's properties. A value that does not fit changes nothing.
func (u *record) set(component, value string) {
	hasAuthority := u.host != "" && u.scheme != "file"
	line := withoutLineBreaks(value)
	switch {
	case component == "protocol":
		u.changeScheme(line)
	case component == "username" && hasAuthority:
		u.username = percentEncode(value, userinfoSet)
	case component == "password" && hasAuthority:
		u.password = percentEncode(value, userinfoSet)
	case (component == "host" || component == "hostname") && !u.opaque:
		u.changeHost(line, component == "host")
	case component == "port" && hasAuthority && (value == "" || leadingDigits(line) != ""):
		u.setPort(leadingDigits(line))
	case component == "pathname" && !u.opaque:
		u.changePath(line)
	case component == "search":
		u.setQuery(marked("?", value))
	case component == "hash":
		u.fragment = percentEncode(marked("#", value), fragmentSet)
	}
	if u.opaque && u.query == "" && u.fragment == "" {
		u.path = strings.TrimRight(u.path, " ")
	}
}

func marked(mark, value string) string {
	if value == "" {
		return ""
	}
	return mark + withoutLineBreaks(strings.TrimPrefix(value, mark))
}

func (u *record) hasCredentialsOrPort() bool {
	return u.username != "" || u.password != "" || u.port != ""
}

func (u *record) changeScheme(text string) {
	scheme, _ := cutScheme(text + ":")
	if scheme == "" || isSpecial(scheme) != isSpecial(u.scheme) ||
		scheme == "file" && u.hasCredentialsOrPort() || u.scheme == "file" && u.host == "" {
		return
	}
	u.scheme = scheme
	u.setPort(u.port)
}

func (u *record) changeHost(text string, withPort bool) {
	if isSpecial(u.scheme) {
		text, _ = cutBefore(text, `\`)
	}
	text, _ = cutBefore(text, "/?#")
	host, port, hasPort := cutPort(text)
	if hasPort && (!withPort || host == "" || u.scheme == "file") || host == "" && u.hasCredentialsOrPort() {
		return
	}
	if u.setHost(host) && leadingDigits(port) != "" {
		u.setPort(leadingDigits(port))
	}
}

func (u *record) changePath(text string) {
	if isSpecial(u.scheme) {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	if text == "" && !u.hasHost {
		text = "/"
	}
	u.path = ""
	u.appendPath(text)
}
