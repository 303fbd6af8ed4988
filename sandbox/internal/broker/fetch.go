package broker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// maxRedirects is the Fetch standard's.
const maxRedirects = 20

// A hop is one request in a chain of redirects.
type hop struct {
	method string
	url    *url.URL
	header http.Header
	body   []byte
}

func (b *Broker) fetch(ctx context.Context, request runtimes.Request, secrets *vault) (runtimes.Reply, error) {
	if err := b.spend(&b.fetches, 1, policies.LimitFetches); err != nil {
		return runtimes.Reply{}, err
	}
	most := b.config.Policy.Max(policies.LimitFetchBody)
	if int64(len(request.Data)) > most {
		return runtimes.Reply{}, policies.LimitFetchBody.Exceeded(most)
	}
	next, err := firstHop(request)
	if err != nil {
		return runtimes.Reply{}, err
	}
	client := b.httpClient()
	select {
	case client.slots <- struct{}{}:
		defer func() { <-client.slots }()
	case <-ctx.Done():
		return runtimes.Reply{}, ctx.Err()
	}
	for redirects := 0; ; redirects++ {
		response, err := next.send(ctx, client.transport, secrets)
		if err != nil {
			return runtimes.Reply{}, err
		}
		if !isRedirect(response) || request.Redirect == "manual" {
			reply, err := b.readResponse(response, most)
			reply.Name, reply.Redirected = href(next.url), redirects > 0
			return reply, err
		}
		response.Body.Close()
		switch {
		case request.Redirect == "error":
			return runtimes.Reply{}, errors.New("unexpected redirect")
		case redirects == maxRedirects:
			return runtimes.Reply{}, errors.New("redirect count exceeded")
		}
		if len(secrets.masks) > 0 { // or a redirect could carry an echoed secret to another host
			response.Header.Set("Location", secrets.masker().Replace(response.Header.Get("Location")))
		}
		if next, err = next.follow(response); err != nil {
			return runtimes.Reply{}, err
		}
	}
}

func firstHop(request runtimes.Request) (hop, error) {
	target, err := parseURL(&url.URL{}, request.Name)
	if err != nil {
		return hop{}, err
	}
	header := http.Header{}
	for _, pair := range request.Headers {
		header.Add(pair[0], toLatin1(pair[1]))
	}
	usual := map[string]string{"Accept": "*/*", "Accept-Encoding": "gzip, deflate", "User-Agent": "sluice"}
	if header.Get("Range") != "" { // a piece of a packed body cannot be unpacked
		usual["Accept-Encoding"] = "identity"
	}
	if user := target.User; user != nil { // an http.Client would send these, and a Transport does not
		password, _ := user.Password()
		usual["Authorization"] = "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
		target.User = nil
	}
	for name, value := range usual {
		if header.Get(name) == "" {
			header.Set(name, value)
		}
	}
	return hop{cmp.Or(request.Method, http.MethodGet), target, header, request.Data}, nil
}

func (h hop) send(ctx context.Context, transport *http.Transport, secrets *vault) (*http.Response, error) {
	switch {
	case h.url.Scheme != "http" && h.url.Scheme != "https":
		return nil, fmt.Errorf("fetch takes http and https URLs, not %.100q", h.url)
	case strings.EqualFold(h.method, http.MethodConnect) || len(h.header.Values("Upgrade")) > 0:
		return nil, errors.New("fetch cannot open a tunnel or upgrade a connection")
	}
	request, err := http.NewRequestWithContext(ctx, h.method, h.url.String(), bytes.NewReader(h.body))
	if err != nil {
		return nil, err
	}
	request.Header = secrets.reveal(h.header, h.url)
	if path := h.url.RawPath; path != "" && !strings.HasPrefix(path, "//") {
		request.URL.Opaque = path // net/url would escape more than a browser does
	}
	return transport.RoundTrip(request)
}

func isRedirect(response *http.Response) bool {
	return slices.Contains([]int{301, 302, 303, 307, 308}, response.StatusCode) && response.Header.Get("Location") != ""
}

// follow returns the request that a redirect asks for, by the Fetch standard's rules.
func (h hop) follow(response *http.Response) (hop, error) {
	target, err := parseURL(h.url, response.Header.Get("Location"))
	if err != nil {
		return hop{}, err
	}
	target.User = nil
	next := hop{h.method, target, h.header.Clone(), h.body}
	drop := func(names ...string) {
		for _, name := range names {
			next.header.Del(name)
		}
	}
	status := response.StatusCode
	if (status < http.StatusSeeOther && h.method == http.MethodPost) || (status == http.StatusSeeOther && h.method != http.MethodHead) {
		next.method, next.body = http.MethodGet, nil
		drop("Content-Type", "Content-Encoding", "Content-Language", "Content-Location")
	}
	if target.Scheme != h.url.Scheme || !strings.EqualFold(target.Host, h.url.Host) {
		drop("Authorization", "Proxy-Authorization", "Cookie")
	}
	return next, nil
}
