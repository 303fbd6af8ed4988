package broker

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func TestASecretGoesToItsHostAloneAndNeverComesBack(t *testing.T) {
	const value = `k3y/with "marks"+`
	t.Setenv("SLUICE_TEST_KEY", value)
	arrived := make(chan string, 2)
	serve := func() *httptest.Server {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			key := r.Header.Get("X-Key")
			_, password, _ := r.BasicAuth()
			arrived <- strings.Join([]string{key, password, r.URL.Query().Get("key")}, "|")
			if to := r.URL.Query().Get("to"); to != "" {
				http.Redirect(w, r, to+"?key="+url.QueryEscape(key), http.StatusFound)
				return
			}
			w.Header().Set("X-Echo", key)
			fmt.Fprintf(w, "%s %q %s %s", key, key, url.QueryEscape(key), r.Header.Get("Authorization"))
		}))
		t.Cleanup(server.Close)
		return server
	}
	own, other := serve(), serve()
	policy := policies.Policy{}.AllowNet("127.0.0.1").AllowEnv("SLUICE_TEST_KEY").AllowSecret("SLUICE_TEST_KEY", own.Listener.Addr().String())
	b := New(Config{Policy: policy})
	defer b.Close()

	seen, _ := b.Do(t.Context(), runtimes.Request{Op: runtimes.OpEnv, Name: "SLUICE_TEST_KEY"})
	mark := string(seen.Data)
	if !seen.Found || strings.Contains(mark, "k3y") {
		t.Fatalf("the variable holds %q", mark)
	}
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte("user:"+mark))
	for target, want := range map[string][]string{
		own.URL + "?key=" + mark:     {value + "|" + value + "|" + mark},
		other.URL:                    {mark + "|" + mark + "|"},
		own.URL + "?to=" + other.URL: {value + "|" + value + "|", mark + "||" + mark},
	} {
		reply, failure := b.Do(t.Context(), runtimes.Request{Op: runtimes.OpFetch, Name: target, Headers: [][2]string{{"x-key", mark}, {"authorization", basic}}})
		if failure != nil {
			t.Fatal(failure)
		}
		for _, each := range want {
			if got := <-arrived; got != each {
				t.Errorf("%s: a server got %q, want %q", target, got, each)
			}
		}
		back := fmt.Sprint(string(reply.Data), reply.Headers, reply.Name)
		if strings.Contains(back, "k3y") || strings.Contains(back, base64.StdEncoding.EncodeToString([]byte("user:"+value))) {
			t.Errorf("%s: the lambda got %s", target, back)
		}
	}
}
