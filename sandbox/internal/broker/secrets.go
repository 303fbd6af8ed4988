package broker

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// placeholder is what a lambda finds in place of a secret. It is the same in
// every run, and needs no escaping in a header, a URL or JSON.
func placeholder(name string) string { return "sluice-secret-" + name + "-placeholder" }

// A vault puts secrets into one fetch, and takes them out of what comes back.
type vault struct {
	policy policies.Policy
	// masks pairs each spelling of a secret with what stands for it.
	masks map[string]string
}

func newVault(policy policies.Policy) *vault {
	v := &vault{policy: policy, masks: map[string]string{}}
	for name := range policy.Secrets {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		quoted, _ := json.Marshal(value) // a string cannot fail
		inJSON := string(quoted[1 : len(quoted)-1])
		for _, spelling := range []string{
			value, fromLatin1(value), inJSON, strings.ReplaceAll(inJSON, "/", `\/`), url.QueryEscape(value), url.PathEscape(value),
			base64.RawStdEncoding.EncodeToString([]byte(value)), base64.RawURLEncoding.EncodeToString([]byte(value)),
		} {
			v.masks[spelling] = placeholder(name)
		}
	}
	return v
}

// reveal returns the headers to send to a URL, with the secrets that are meant for its host.
func (v *vault) reveal(header http.Header, to *url.URL) http.Header {
	port, _ := strconv.Atoi(cmp.Or(to.Port(), map[string]string{"http": "80", "https": "443"}[to.Scheme]))
	var swaps []string
	for name := range v.policy.Secrets {
		if v.policy.SendsSecret(name, to.Hostname(), port) {
			swaps = append(swaps, placeholder(name), os.Getenv(name))
		}
	}
	if len(swaps) == 0 {
		return header
	}
	swap := strings.NewReplacer(swaps...)
	header = header.Clone()
	// A reply that echoes the secret must be whole and readable, for mask to find it there.
	header.Del("Range")
	header.Set("Accept-Encoding", "gzip, deflate")
	for _, values := range header {
		for i, value := range values {
			values[i] = v.revealBasic(swap.Replace(value), swap)
		}
	}
	return header
}

// revealBasic looks inside the base64 of basic authentication.
func (v *vault) revealBasic(value string, swap *strings.Replacer) string {
	scheme, packed, _ := strings.Cut(value, " ")
	plain, err := base64.StdEncoding.DecodeString(packed)
	if err != nil || !strings.EqualFold(scheme, "Basic") {
		return value
	}
	revealed := base64.StdEncoding.EncodeToString([]byte(swap.Replace(string(plain))))
	if revealed != packed {
		v.masks[revealed] = packed
	}
	return scheme + " " + revealed
}

// masker replaces the longest spelling first, since one may hold another.
func (v *vault) masker() *strings.Replacer {
	var swaps []string
	for _, spelling := range slices.SortedFunc(maps.Keys(v.masks), func(a, b string) int { return len(b) - len(a) }) {
		swaps = append(swaps, spelling, v.masks[spelling])
	}
	return strings.NewReplacer(swaps...)
}

// mask returns the outcome of a fetch without any secret in it.
func (v *vault) mask(request runtimes.Request, reply runtimes.Reply, err error) (runtimes.Reply, error) {
	if len(v.masks) == 0 {
		return reply, err
	}
	masker := v.masker()
	if err != nil {
		failure := describe(request, err)
		failure.Message, failure.Hint = masker.Replace(failure.Message), masker.Replace(failure.Hint)
		return runtimes.Reply{}, failure
	}
	reply.Name, reply.StatusText = masker.Replace(reply.Name), masker.Replace(reply.StatusText)
	for i, header := range reply.Headers {
		reply.Headers[i][1] = masker.Replace(header[1])
		for spelling := range v.masks { // names come in lower case
			reply.Headers[i][0] = strings.ReplaceAll(reply.Headers[i][0], strings.ToLower(spelling), "masked")
		}
	}
	var body bytes.Buffer
	_, _ = masker.WriteString(&body, string(reply.Data)) // a buffer cannot fail
	reply.Data = body.Bytes()
	return reply, nil
}
