package weburl

import (
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

const forbiddenInHost = "\x00\t\n\r #/:<>?@[\\]^|"

var domainProfile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
})

// parseHost returns a host as a URL writes it. Only a special scheme has domains and IPv4 addresses.
func parseHost(text string, special bool) (string, bool) {
	if strings.HasPrefix(text, "[") {
		return parseIPv6(text)
	}
	if !special {
		return percentEncode(text, ""), !strings.ContainsAny(text, forbiddenInHost)
	}
	domain, ok := toASCII(string(PercentDecode(text)))
	if !ok || domain == "" || strings.ContainsAny(domain, forbiddenInHost+"%") || percentEncode(domain, "") != domain {
		return "", false
	}
	dotless := strings.TrimSuffix(domain, ".")
	last := dotless[strings.LastIndexByte(dotless, '.')+1:]
	if _, ok := ipv4Number(last); ok || last != "" && leadingDigits(last) == last {
		return parseIPv4(strings.Split(dotless, "."))
	}
	return domain, true
}

func toASCII(domain string) (string, bool) {
	if !strings.ContainsFunc(domain, func(c rune) bool { return c >= utf8.RuneSelf }) {
		if lower := strings.ToLower(domain); !strings.Contains(lower, "xn--") {
			return lower, true
		}
	}
	ascii, err := domainProfile().ToASCII(domain)
	return ascii, err == nil && utf8.ValidString(domain)
}

// ipv4Number reads a decimal, octal or hexadecimal number. One that is too large stays too large.
func ipv4Number(text string) (uint64, bool) {
	digits, base := text, 10
	if rest, ok := strings.CutPrefix(text, "0x"); ok {
		digits, base = "0"+rest, 16
	} else if strings.HasPrefix(text, "0") {
		base = 8
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdef"[:base]) != "" {
		return 0, false
	}
	number, err := strconv.ParseUint(digits, base, 32)
	if err != nil {
		return math.MaxUint64, true
	}
	return number, true
}

func parseIPv4(parts []string) (string, bool) {
	if len(parts) > 4 {
		return "", false
	}
	var address uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i // the last number fills all that is left
		}
		number, ok := ipv4Number(part)
		if !ok || number>>bits != 0 {
			return "", false
		}
		address = address<<bits | number
	}
	return fmt.Sprintf("%d.%d.%d.%d", address>>24, address>>16&0xff, address>>8&0xff, address&0xff), true
}

func parseIPv6(text string) (string, bool) {
	inner, closed := strings.CutSuffix(text[1:], "]")
	address, err := netip.ParseAddr(inner)
	if !closed || err != nil || !address.Is6() || address.Zone() != "" {
		return "", false
	}
	if address.Is4In6() { // which netip writes with dots
		b := address.As4()
		return fmt.Sprintf("[::ffff:%x:%x]", int(b[0])<<8|int(b[1]), int(b[2])<<8|int(b[3])), true
	}
	return "[" + address.String() + "]", true
}
