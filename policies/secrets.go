package policies

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// AllowSecret returns p with an environment variable that lambdas can use and
// not read. They see a placeholder, which becomes the real value in the headers
// of a request to one of the hosts. That gives no right to fetch from them.
func (p Policy) AllowSecret(name string, hosts ...string) Policy {
	secrets := map[string][]string{}
	maps.Copy(secrets, p.Secrets)
	secrets[name] = union(secrets[name], hosts)
	p.Secrets = secrets
	return p
}

// ParseSecret reads NAME=HOST, where the host may have a port.
func ParseSecret(text string) (name, host string, err error) {
	name, host, _ = strings.Cut(text, "=")
	if host, err = ParseHost(host); err != nil || name == "" || host == AnyHost {
		// Without the text, in case it holds the value by mistake.
		return "", "", errors.New("a secret takes the form NAME=HOST[:PORT], such as API_KEY=api.example.com")
	}
	return name, host, nil
}

// SendsSecret reports whether a secret's value may go to a host.
func (p Policy) SendsSecret(name, host string, port int) bool {
	return matchesHost(p.Secrets[name], canonicalHost(host), strconv.Itoa(port))
}

// readableEnv leaves out the secrets: being one beats being granted.
func (p Policy) readableEnv() []string {
	return filter(p.Env, func(name string) bool {
		_, secret := p.Secrets[name]
		return !secret
	})
}

// commonSecrets keeps a secret that the other side has too, or may even read.
func commonSecrets(a, b Policy) map[string][]string {
	var common Policy
	for name, hosts := range a.Secrets {
		if others, ok := b.Secrets[name]; ok {
			common = common.AllowSecret(name, commonHosts(hosts, others)...)
		} else if slices.Contains(b.Env, name) {
			common = common.AllowSecret(name, hosts...)
		}
	}
	for name, hosts := range b.Secrets {
		if slices.Contains(a.readableEnv(), name) {
			common = common.AllowSecret(name, hosts...)
		}
	}
	return common.Secrets
}
