package policies

import (
	"net/netip"
	"testing"
)

func TestOnlyPublicAddressesAreOpenByDefault(t *testing.T) {
	policy := Default()
	check := func(address string) error {
		return policy.CheckAddress("example.com", netip.AddrPortFrom(netip.MustParseAddr(address), 443))
	}
	for _, address := range []string{
		"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.9", "100.64.0.1", "198.18.0.1",
		"224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fd00::1", "ff02::1", "::ffff:127.0.0.1",
		"::127.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:7f00:1::", "2001::1", "2001:db8::1",
	} {
		if check(address) == nil {
			t.Errorf("%s is open", address)
		}
	}
	for _, address := range []string{"93.184.215.14", "::ffff:93.184.215.14", "2606:2800::1", "64:ff9b::5db8:d70e"} {
		if err := check(address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestNamedHosts(t *testing.T) {
	policy := Default().AllowNet("API.example.com", "*.cdn.test", "127.0.0.1:8080", "[::1]:9000")
	for _, c := range []struct {
		host string
		port int
		want bool
	}{
		{"api.example.com", 443, true}, {"api.example.com.", 8443, true}, {"example.com", 443, false},
		{"api.example.com.evil.test", 443, false}, {"a.cdn.test", 80, true}, {"cdn.test", 80, false}, {"evilcdn.test", 80, false},
		{"::1%.cdn.test", 80, false}, {"fd00::1%a.cdn.test", 80, false},
		{"127.0.0.1", 8080, true}, {"127.0.0.1", 8081, false}, {"localhost", 8080, false}, {"0:0:0:0:0:0:0:1", 9000, true},
	} {
		err := policy.CheckAddress(c.host, netip.AddrPortFrom(netip.MustParseAddr("10.0.0.1"), uint16(c.port)))
		if (err == nil) != c.want {
			t.Errorf("%s:%d: %v", c.host, c.port, err)
		}
	}
	for _, entry := range []string{"", "https://example.com", "example.com/path", "example.com:http", "a:0", "a:70000", "a*b", "."} {
		if _, err := ParseHost(entry); err == nil {
			t.Errorf("%q was taken for a host", entry)
		}
	}
}

// FuzzHosts checks that the intersection of two entries opens just what both open.
func FuzzHosts(f *testing.F) {
	f.Add("*.example.com", "api.example.com:443", "api.example.com", uint16(443))
	f.Add("*", "[::1]:80", "::1", uint16(80))
	f.Add("*.a.b:1", "*.b", "x.A.b.", uint16(1))
	f.Fuzz(func(t *testing.T, first, second, host string, port uint16) {
		a, b := Policy{Net: []string{first}}, Policy{Net: []string{second}}
		opens := func(p Policy) bool { return p.CheckHost(host, int(port)) == nil }
		if both := a.Narrow(b); opens(both) != (opens(a) && opens(b)) {
			t.Fatalf("%q and %q give %q, which judges %q port %d otherwise", first, second, both.Net, host, port)
		}
	})
}
