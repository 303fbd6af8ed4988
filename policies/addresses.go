package policies

import (
	"net/netip"
	"slices"
	"sync"
)

// reserved lists what IANA's special-purpose address registries mark as not
// globally reachable, beyond what package netip knows, and the transition
// ranges that wrap an IPv4 address.
var reserved = sync.OnceValue(func() []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range []string{
		"0.0.0.0/8",                                                                       // this network
		"100.64.0.0/10",                                                                   // carrier-grade NAT
		"168.63.129.16/32",                                                                // Azure's host services, at an address that looks public
		"192.0.0.0/24",                                                                    // protocol assignments
		"192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20", // documentation
		"192.88.99.0/24", "2002::/16", // 6to4
		"198.18.0.0/15", // benchmarking
		"240.0.0.0/4",   // future use
		"2001::/23",     // protocol assignments, Teredo among them
	} {
		prefixes = append(prefixes, netip.MustParsePrefix(text))
	}
	return prefixes
})

// isPublic reports whether an address is on the public internet.
func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if address.Is6() {
		raw := address.As16()
		if netip.MustParsePrefix("64:ff9b::/96").Contains(address) { // NAT64 leads to the IPv4 address inside
			return isPublic(netip.AddrFrom4([4]byte(raw[12:])))
		}
		if !netip.MustParsePrefix("2000::/3").Contains(address) {
			return false
		}
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!slices.ContainsFunc(reserved(), func(p netip.Prefix) bool { return p.Contains(address) })
}
