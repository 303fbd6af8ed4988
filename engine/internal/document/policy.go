package document

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/policies"
)

// OwnPolicy returns the settings under a workflow's "policy", or nil if it has none.
func (d *Document) OwnPolicy() *policies.Settings {
	if node := (Fields{Node: d.Root}).Value("policy"); node != nil && d.ownPolicy == nil {
		d.ownPolicy = new(d.Fields(node, "policy").Settings())
	}
	return d.ownPolicy
}

// Settings reads the mapping as a policy. An unknown key is a problem, since it may leave wider rights in force.
func (f Fields) Settings() (s policies.Settings) {
	for key, value := range f.Pairs() {
		var err error
		switch key.Text {
		case "read":
			s.Read = f.rights(value, f.doc.grantedPath)
		case "write":
			s.Write = f.rights(value, f.doc.grantedPath)
		case "net":
			s.Net = f.hosts(value)
		case "env":
			s.Env = f.rights(value, oneName)
		case "secrets":
			s.Secrets = f.secrets(value)
		case "modules":
			s.Modules = f.rights(value, oneName)
		case "shell":
			if s.Shell = new(value.Text == "true"); value.Kind != Bool {
				f.mistyped(key.Text, value, "true or false")
			}
		case "timeout":
			s.Timeout, err = policies.ParseTimeout(value.Text)
		case "memory":
			s.Memory, err = policies.ParseMemory(value.Text)
		case "limits":
			s.Limits = f.limits(value)
		case "base":
			if s.Strict = value.Text == "strict"; !s.Strict && value.Text != "default" {
				f.Errorf(value, "unknown base %q", value.Text).Offer(value.Text, []string{"strict", "default"})
			}
		default:
			f.Errorf(key, "unknown key %q", key.Text).
				Offer(key.Text, []string{"read", "write", "net", "env", "secrets", "modules", "shell", "timeout", "memory", "limits", "base"})
		}
		f.report(value, err)
	}
	return s
}

func (f Fields) report(at *Node, err error) {
	if err != nil {
		f.Errorf(at, "%v", err)
	}
}

// maxRights bounds a list of a policy, since narrowing compares each entry with each.
const maxRights = 10_000

// rights reads a list of texts. One text is a list of one, and null or false an empty one.
func (f Fields) rights(node *Node, convert func(string) (string, error)) []string {
	list, items := []string{}, []Node{*node}
	switch {
	case node.tilde:
		f.Errorf(node, "a bare ~ is null in YAML").Hint(`write "~" for the home folder, or [] for nothing`)
		return list
	case node.Kind == Bool && node.Text == "true":
		f.Errorf(node, "true is not a right").Hint("list what may be used")
		return list
	case slices.Contains([]string{"yes", "no", "on", "off", "none"}, strings.ToLower(node.Text)):
		f.Errorf(node, "%q would be taken for a name", node.Text).Hint("list what may be used, or write [] for nothing")
		return list
	case node.Kind == Bool || node.Kind == Null:
		return list
	case node.Len() > maxRights:
		f.Errorf(node, "a list of a policy may have at most %d entries", maxRights)
		return list
	case node.Kind == List:
		items = node.children
	}
	for i := range items {
		if item := &items[i]; item.Text == "" {
			f.Errorf(item, "expected a text or a list of texts")
		} else {
			entry, err := convert(item.Text)
			f.report(item, err)
			list = append(list, entry)
		}
	}
	return list
}

func oneName(name string) (string, error) {
	if strings.Contains(name, ",") {
		return "", fmt.Errorf("%q is not one name: write a list, as in [%s]", name, name)
	}
	return name, nil
}

func (d *Document) grantedPath(path string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	return policies.ResolvePath(d.Dir, path)
}

func (f Fields) hosts(node *Node) []string {
	if node.Kind == Bool && node.Text == "true" {
		return []string{"public"}
	}
	return f.rights(node, policies.ParseHost)
}

func (f Fields) secrets(node *Node) map[string][]string {
	secrets := map[string][]string{}
	for name, hosts := range f.doc.Fields(node, "secrets").Pairs() {
		secrets[name.Text] = f.rights(hosts, func(host string) (string, error) {
			_, host, err := policies.ParseSecret(name.Text + "=" + host)
			return host, err
		})
	}
	return secrets
}

func (f Fields) limits(node *Node) map[policies.Limit]int64 {
	var names []string
	for _, limit := range policies.AllLimits() {
		names = append(names, string(limit))
	}
	limits := map[policies.Limit]int64{}
	for key, value := range f.doc.Fields(node, "limits").Pairs() {
		if !slices.Contains(names, key.Text) {
			f.Errorf(key, "unknown key %q", key.Text).Offer(key.Text, names)
			continue
		}
		bound, err := policies.Limit(key.Text).Parse(value.Text)
		limits[policies.Limit(key.Text)] = bound
		f.report(value, err)
	}
	return limits
}
