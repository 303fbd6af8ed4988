package path

import (
	"cmp"
	"slices"
	"strings"
)

// A flavour is one system's way of writing paths. Go's own packages will not do:
// they know only the host's way, and treat trailing separators unlike Node.
type flavour struct {
	windows bool
	dir     string // the working directory
}

// A root is the start of a path, which ".." cannot remove.
type root struct {
	device     string // on Windows, "C:" or `\\server\share`
	isAbsolute bool
	length     int // as written, with one separator after it
}

func (f flavour) separator() string {
	if f.windows {
		return `\`
	}
	return "/"
}

func (f flavour) separators() string {
	if f.windows {
		return `\/`
	}
	return "/"
}

func (f flavour) isSeparator(c rune) bool { return c == '/' || f.windows && c == '\\' }

func (f flavour) hasSeparatorAt(path string, i int) bool {
	return i < len(path) && f.isSeparator(rune(path[i]))
}

func hasDrive(path string) bool {
	return len(path) >= 2 && path[1] == ':' && path[0]|0x20 >= 'a' && path[0]|0x20 <= 'z'
}

func (f flavour) rootOf(path string) root {
	var r root
	if f.windows {
		r = f.deviceOf(path)
	}
	if f.hasSeparatorAt(path, r.length) {
		r.isAbsolute = true
		r.length++
	}
	return r
}

func (f flavour) deviceOf(path string) root {
	if hasDrive(path) {
		return root{device: path[:2], length: 2}
	}
	if !f.hasSeparatorAt(path, 0) || !f.hasSeparatorAt(path, 1) || f.hasSeparatorAt(path, 2) {
		return root{}
	}
	names := strings.FieldsFunc(path, f.isSeparator)
	if len(names) < 2 {
		return root{}
	}
	afterServer := 2 + len(names[0])
	length := afterServer + strings.Index(path[afterServer:], names[1]) + len(names[1])
	return root{device: `\\` + names[0] + `\` + names[1], isAbsolute: true, length: length}
}

// names returns the steps from a root, with "." and ".." worked out.
func (f flavour) names(rest string, isAbsolute bool) []string {
	var names []string
	for name := range strings.FieldsFuncSeq(rest, f.isSeparator) {
		switch {
		case name == ".":
		case name == ".." && len(names) > 0 && names[len(names)-1] != "..":
			names = names[:len(names)-1]
		case name != ".." || !isAbsolute:
			names = append(names, name)
		}
	}
	return names
}

func (f flavour) write(r root, rest string) string {
	tail := strings.Join(f.names(rest, r.isAbsolute), f.separator())
	if r.isAbsolute {
		return r.device + f.separator() + tail
	}
	return r.device + cmp.Or(tail, ".")
}

func (f flavour) normalize(path string) string {
	r := f.rootOf(path)
	clean := f.write(r, path[r.length:])
	if path != "" && f.hasSeparatorAt(path, len(path)-1) && !strings.HasSuffix(clean, f.separator()) {
		clean += f.separator()
	}
	// A relative path must not turn into one that names a drive.
	if f.windows && r.length == 0 && (hasDrive(clean) || strings.Contains(path+"/", ":/") || strings.Contains(path, `:\`)) {
		return `.\` + clean
	}
	return clean
}

func (f flavour) join(parts []string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	joined := strings.Join(parts, f.separator())
	// Separators from several parts must not add up to the start of a network path.
	if f.hasSeparatorAt(joined, 0) && strings.Trim(parts[0], f.separators()) == "" {
		joined = f.separator() + strings.TrimLeft(joined, f.separators())
	}
	return f.normalize(joined)
}

func (f flavour) resolve(parts ...string) string {
	var whole root
	rest := ""
	for _, part := range slices.Backward(append([]string{f.workingDir()}, parts...)) {
		r := f.rootOf(part)
		if r.device != "" && whole.device != "" && !strings.EqualFold(r.device, whole.device) {
			continue
		}
		whole.device = cmp.Or(whole.device, r.device)
		if !whole.isAbsolute {
			rest = part[r.length:] + "/" + rest
			whole.isAbsolute = r.isAbsolute
		}
	}
	whole.isAbsolute = true
	return f.write(whole, rest)
}

func (f flavour) workingDir() string {
	if !f.windows && hasDrive(f.dir) {
		return strings.ReplaceAll(f.dir[2:], `\`, "/")
	}
	return f.dir
}

func (f flavour) relative(from, to string) string {
	same := func(a, b string) bool { return a == b || f.windows && strings.EqualFold(a, b) }
	from, to = f.resolve(from), f.resolve(to)
	up, down := f.names(from, true), f.names(to, true)
	shared := 0
	for shared < min(len(up), len(down)) && same(up[shared], down[shared]) {
		shared++
	}
	if f.windows && shared == 0 && len(up)+len(down) > 0 {
		return to
	}
	steps := append(slices.Repeat([]string{".."}, len(up)-shared), down[shared:]...)
	return strings.Join(steps, f.separator())
}

// split divides a path as it is written. dir begins with root.
func (f flavour) split(path string) (root, dir, base string) {
	root = path[:f.rootOf(path).length]
	rest := strings.TrimRight(path[len(root):], f.separators())
	last := strings.LastIndexAny(rest, f.separators())
	return root, root + rest[:max(last, 0)], rest[last+1:]
}

func (f flavour) dirname(path string) string {
	_, dir, base := f.split(path)
	if !f.windows && dir == "/" && base != "" && strings.HasPrefix(path, "//") {
		return "//"
	}
	return cmp.Or(dir, ".")
}

func (f flavour) basename(path, suffix string) string {
	if f.windows && hasDrive(path) {
		path = path[2:]
	}
	trimmed := strings.TrimRight(path, f.separators())
	base := trimmed[strings.LastIndexAny(trimmed, f.separators())+1:]
	if base == suffix && path != suffix {
		return base
	}
	return strings.TrimSuffix(base, suffix)
}

func extension(base string) string {
	if dot := strings.LastIndexByte(base, '.'); dot > 0 && base != ".." {
		return base[dot:]
	}
	return ""
}
