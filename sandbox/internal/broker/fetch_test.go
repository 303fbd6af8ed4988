package broker

import (
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// A fakeInternet answers for made-up names, and connects every address to one loopback server.
type fakeInternet struct {
	mu               sync.Mutex
	lookedUp, dialed []string
	open             atomic.Int64
}

type closingConn struct {
	net.Conn
	closed func()
}

func (c closingConn) Close() error {
	c.closed()
	return c.Conn.Close()
}

const publicAddress = "93.184.215.14"

func (f *fakeInternet) broker(t *testing.T, policy policies.Policy) *Broker {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch query := r.URL.Query(); r.URL.Path {
		case "/redirect":
			code, _ := strconv.Atoi(query.Get("code"))
			http.Redirect(w, r, query.Get("to"), code)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/packed":
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			_, _ = packed.Write(make([]byte, 100_000))
			_ = packed.Close()
		case "/twice":
			w.Header()["Content-Encoding"] = []string{"deflate", "identity, gzip"}
			outer := gzip.NewWriter(w)
			inner := zlib.NewWriter(outer)
			_, _ = io.WriteString(inner, "unpacked")
			_, _ = inner.Close(), outer.Close()
		case "/promise":
			w.Header().Set("Content-Length", "1000000000")
		case "/length":
			fmt.Fprint(w, len(r.Header.Get("Authorization")))
		case "/coding":
			fmt.Fprint(w, r.Header.Get("Accept-Encoding"))
		case "/a|b^[é]":
			w.Header().Set("X-Name", r.Header.Get("X-Name"))
			fmt.Fprintf(w, "%s %q", r.RequestURI, r.Header.Get("X-Name"))
		default:
			fmt.Fprintf(w, "%s %s %s|%s", r.Method, r.Host, r.Header.Get("Authorization"), body)
		}
	}))
	t.Cleanup(server.Close)
	note := func(list *[]string, entry string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		*list = append(*list, entry)
	}
	b := New(Config{Policy: policy, Network: Network{
		Lookup: func(_ context.Context, _, host string) (addresses []netip.Addr, _ error) {
			note(&f.lookedUp, host)
			if strings.HasSuffix(host, ".many.test") || strings.HasPrefix(host, "xn--") {
				host = "public.test"
			}
			for _, text := range map[string][]string{
				"public.test": {publicAddress}, "other.test": {publicAddress},
				"private.test": {"10.0.0.1"}, "mixed.test": {"127.0.0.1", publicAddress},
			}[host] {
				addresses = append(addresses, netip.MustParseAddr(text))
			}
			return addresses, nil
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			note(&f.dialed, address)
			conn, err := new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
			f.open.Add(1)
			return closingConn{conn, sync.OnceFunc(func() { f.open.Add(-1) })}, err
		},
	}})
	t.Cleanup(func() { b.Close() })
	return b
}

func post(t *testing.T, b *Broker, url string) string {
	reply, failure := b.Do(t.Context(), runtimes.Request{
		Op: runtimes.OpFetch, Name: url, Method: "POST", Data: []byte("body"), Headers: [][2]string{{"authorization", "key"}},
	})
	if failure != nil {
		return string(failure.Kind) + ": " + failure.Message
	}
	return string(reply.Data)
}

func TestFetchReachesPublicAddressesAlone(t *testing.T) {
	var internet fakeInternet
	b := internet.broker(t, policies.Default())
	for url, want := range map[string]string{
		"http://public.test/":  "POST public.test key|body",
		"http://mixed.test/":   "POST mixed.test key|body",
		"http://private.test/": "denied: Network access blocked: private.test is not a public address; allow it with --allow-net private.test",
		"http://[::1]:81/":     "denied: Network access blocked: [::1]:81",
		"http://unknown.test/": "exception: lookup unknown.test",
		"file:///etc/hosts":    "exception: fetch takes http and https URLs",

		"http://public.test/redirect?code=302&to=http://private.test/": "denied",
		"http://public.test/redirect?code=302&to=file:///etc/hosts":    "exception: fetch takes",
		"http://public.test/redirect?code=302&to=/":                    "GET public.test key|",
		"http://public.test/redirect?code=307&to=http://other.test/":   "POST other.test |body",
		"http://public.test/loop":                                      "exception: redirect count exceeded",
	} {
		if got := post(t, b, url); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
	if dialed := slices.Compact(internet.dialed); !slices.Equal(dialed, []string{publicAddress + ":80"}) {
		t.Errorf("dialled %v", dialed)
	}
}

func TestARefusedHostIsNotEvenLookedUp(t *testing.T) {
	var internet fakeInternet
	b := internet.broker(t, policies.Default().AllowNet("private.test"))
	if got := post(t, b, "http://public.test/"); !strings.HasPrefix(got, "denied") {
		t.Errorf("got %q", got)
	}
	if got := post(t, b, "http://private.test/"); got != "POST private.test key|body" {
		t.Errorf("got %q", got)
	}
	if !slices.Equal(internet.lookedUp, []string{"private.test"}) {
		t.Errorf("looked up %v", internet.lookedUp)
	}
}

func TestFetchLimits(t *testing.T) {
	b := new(fakeInternet).broker(t, policies.Default().WithLimit(policies.LimitFetchBody, 1000).WithLimit(policies.LimitFetches, 1))
	for _, flag := range []string{"--max-fetch-body", "--max-fetches"} {
		if got := post(t, b, "http://public.test/packed"); !strings.HasPrefix(got, "limit") || !strings.HasSuffix(got, flag) {
			t.Errorf("got %.100q, want %s", got, flag)
		}
	}
}

func TestRepliesCountAgainstTheMemoryLimit(t *testing.T) {
	policy := policies.Default()
	for memory, want := range map[policies.Size]bool{150_000: true, 50_000: false} {
		policy.Memory = memory
		b := new(fakeInternet).broker(t, policy)
		for range 3 { // one that has been handed over counts no longer
			if got := post(t, b, "http://public.test/packed"); (len(got) == 100_000) != want {
				t.Errorf("in %v: got %.100q", memory, got)
			}
		}
	}
}

func TestURLsAndHeadersAreSpeltAsBrowsersDo(t *testing.T) {
	b := new(fakeInternet).broker(t, policies.Default())
	reply, failure := b.Do(t.Context(), runtimes.Request{
		Op: runtimes.OpFetch, Name: "http://public.test/a|b^[é]?q=100% sure#top", Headers: [][2]string{{"x-name", "café"}},
	})
	const sent = "/a|b^[%C3%A9]?q=100%%20sure"
	if failure != nil || string(reply.Data) != sent+` "caf\xe9"` || reply.Name != "http://public.test"+sent ||
		!slices.Contains(reply.Headers, [2]string{"x-name", "café"}) {
		t.Errorf("got %s from %s with %q, %v", reply.Data, reply.Name, reply.Headers, failure)
	}
}

func TestFetchDoesWhatAClientWouldAndATransportDoesNot(t *testing.T) {
	b := new(fakeInternet).broker(t, policies.Default())
	for want, request := range map[string]runtimes.Request{
		"unpacked":                        {Name: "http://public.test/twice"},
		"identity":                        {Name: "http://public.test/coding", Headers: [][2]string{{"range", "bytes=5-"}}},
		"GET public.test Basic bWU6cEA=|": {Name: "http://me:p%40@public.test/"},
		"GET other.test |":                {Name: "http://me:p@public.test/redirect?code=302&to=http://you:q@other.test/"},
		"":                                {Name: "http://public.test/promise", Method: "HEAD"},
	} {
		request.Op = runtimes.OpFetch
		if reply, failure := b.Do(t.Context(), request); failure != nil || string(reply.Data) != want || strings.Contains(reply.Name, "@") {
			t.Errorf("%s: got %q from %s, %v", request.Name, reply.Data, reply.Name, failure)
		}
	}
	if got := post(t, b, "http://public.test/promise"); !strings.HasSuffix(got, "--max-fetch-body") {
		t.Errorf("a body that is announced as too long: got %q", got)
	}
}

func TestASecretDoesNotGoToAHostThatOnlyFoldsToItsOwn(t *testing.T) {
	t.Setenv("KEY", "the value")
	b := new(fakeInternet).broker(t, policies.Default().AllowSecret("KEY", "public.test"))
	reply, failure := b.Do(t.Context(), runtimes.Request{
		Op: runtimes.OpFetch, Name: "http://publİc.test/length", Headers: [][2]string{{"authorization", placeholder("KEY")}},
	})
	if failure != nil || string(reply.Data) != strconv.Itoa(len(placeholder("KEY"))) {
		t.Errorf("the server got %s bytes, %v", reply.Data, failure)
	}
}

func TestACallKeepsOnlySoManyConnections(t *testing.T) {
	var internet fakeInternet
	b := internet.broker(t, policies.Default())
	for i := range 5 * maxConnections {
		if got := post(t, b, fmt.Sprintf("http://%d.many.test/", i)); !strings.HasPrefix(got, "POST") {
			t.Fatal(got)
		}
	}
	if open := internet.open.Load(); open > 2*maxConnections {
		t.Errorf("%d are open", open)
	}
}
