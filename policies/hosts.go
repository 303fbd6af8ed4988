package policies

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// A hostPattern is an entry of Net or PublicNet. An empty port is any port.
type hostPattern struct{ host, port string }

// ParseHost reads HOST or HOST:PORT, and returns it as an entry for [Policy.Net].
func ParseHost(text string) (string, error) {
	pattern, err := parseHost(text)
	return pattern.String(), err
}

func parseHost(entry string) (hostPattern, error) {
	host, port, err := net.SplitHostPort(entry)
	if err != nil {
		host = strings.TrimSuffix(strings.TrimPrefix(entry, "["), "]")
	} else if number, err := strconv.ParseUint(port, 10, 16); err == nil && number > 0 {
		port = strconv.FormatUint(number, 10)
	} else {
		host = ""
	}
	_, notAddress := netip.ParseAddr(host)
	if name := strings.TrimPrefix(host, "*."); host != AnyHost && notAddress != nil && !isHostName(name) {
		return hostPattern{}, fmt.Errorf("%q is not HOST or HOST:PORT, such as api.example.com or 127.0.0.1:8080", entry)
	}
	return hostPattern{canonicalHost(host), port}, nil
}

func isHostName(name string) bool {
	return strings.Trim(name, ".") != "" && !strings.ContainsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("-_.", r)
	})
}

func canonicalHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.Unmap().String()
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func (h hostPattern) String() string {
	if h.port == "" {
		return h.host
	}
	return net.JoinHostPort(h.host, h.port)
}

// includesHost reports whether h stands for a host, or for all that a narrower pattern does.
func (h hostPattern) includesHost(host string) bool {
	if h.host == host || h.host == AnyHost {
		return true
	}
	// An address lies below no domain, though its zone can end like one: "::1%.example.com".
	_, notAddress := netip.ParseAddr(host)
	suffix, wild := strings.CutPrefix(h.host, "*")
	return wild && notAddress != nil && strings.HasSuffix(host, suffix)
}

// intersect returns the pattern for what both patterns stand for.
func (h hostPattern) intersect(other hostPattern) (hostPattern, bool) {
	both := hostPattern{port: cmp.Or(h.port, other.port)}
	switch {
	case other.port != "" && other.port != both.port:
		return both, false
	case h.includesHost(other.host):
		both.host = other.host
	case other.includesHost(h.host):
		both.host = h.host
	}
	return both, both.host != ""
}

func matchesHost(entries []string, host, port string) bool {
	for _, entry := range entries {
		if pattern, err := parseHost(entry); err == nil && pattern.includesHost(host) && cmp.Or(pattern.port, port) == port {
			return true
		}
	}
	return false
}

func commonHosts(a, b []string) []string {
	var common []string
	for _, first := range a {
		for _, second := range b {
			x, errX := parseHost(first)
			y, errY := parseHost(second)
			if both, ok := x.intersect(y); ok && errX == nil && errY == nil {
				common = union(common, []string{both.String()})
			}
		}
	}
	return common
}

// CheckHost returns a *Refusal unless some address of the host may be fetched
// from. It comes before the name is looked up, since a look-up already sends data.
func (p Policy) CheckHost(host string, port int) error {
	host, service := canonicalHost(host), strconv.Itoa(port)
	if matchesHost(p.Net, host, service) || matchesHost(p.PublicNet, host, service) {
		return nil
	}
	refusal := refuseHost(host, port, "")
	if len(p.Net)+len(p.PublicNet) == 0 {
		refusal.Fix += ", and without --deny-net"
	}
	return refusal
}

// CheckAddress returns a *Refusal unless the host may be fetched from at the
// address that its name led to.
func (p Policy) CheckAddress(host string, address netip.AddrPort) error {
	host, port := canonicalHost(host), int(address.Port())
	if err := p.CheckHost(host, port); err != nil {
		return err
	}
	if matchesHost(p.Net, host, strconv.Itoa(port)) || isPublic(address.Addr()) {
		return nil
	}
	return refuseHost(host, port, " is not a public address")
}

func refuseHost(host string, port int, why string) *Refusal {
	entry := host
	if port != 80 && port != 443 {
		entry = net.JoinHostPort(host, strconv.Itoa(port))
	}
	return refuse("Network access blocked: "+entry+why, "--allow-net", entry)
}
