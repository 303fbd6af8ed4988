package broker

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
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
	for name, value := range map[string]string{"Accept": "*/*", "Accept-Encoding": "gzip, deflate", "User-Agent": "sluice"} {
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
	case strings.EqualFold(h.method, http.MethodConnect) || h.header.Get("Upgrade") != "":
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

func (b *Broker) readResponse(response *http.Response, most int64) (runtimes.Reply, error) {
	defer response.Body.Close()
	_, statusText, _ := strings.Cut(response.Status, " ")
	reply := runtimes.Reply{Status: response.StatusCode, StatusText: statusText}
	for _, name := range slices.Sorted(maps.Keys(response.Header)) {
		for _, value := range response.Header[name] {
			reply.Headers = append(reply.Headers, [2]string{strings.ToLower(name), fromLatin1(value)})
		}
	}
	body, err := decoded(response)
	if err != nil {
		return reply, err
	}
	counted := &download{from: body, broker: b}
	defer func() { b.arriving.Add(-counted.size) }()
	reply.Data, err = ReadAll(counted, 0, policies.LimitFetchBody, most)
	return reply, err
}

// A download fails once a call's replies together hold more of the host's
// memory than the lambda may have of its own.
type download struct {
	from   io.Reader
	broker *Broker
	size   int64
}

func (d *download) Read(p []byte) (int, error) {
	n, err := d.from.Read(p)
	d.size += int64(n)
	if most := d.broker.config.Policy.MaxMemory(); d.broker.arriving.Add(int64(n)) > int64(most) {
		return n, runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: the replies under way may hold at most %v", most).
			WithHint("fetch fewer at once, or raise it with --memory")
	}
	return n, err
}

func decoded(response *http.Response) (io.Reader, error) {
	body := bufio.NewReader(response.Body)
	start, err := body.Peek(1)
	if errors.Is(err, io.EOF) {
		return body, nil
	} else if err != nil {
		return nil, err
	}
	switch coding := strings.ToLower(response.Header.Get("Content-Encoding")); coding {
	case "gzip", "x-gzip":
		return gzip.NewReader(body)
	case "deflate":
		const zlibMethod = 8 // some servers leave the zlib wrapper off
		if start[0]&0x0f == zlibMethod {
			return zlib.NewReader(body)
		}
		return flate.NewReader(body), nil
	case "br", "zstd":
		return nil, fmt.Errorf("the reply is packed with %s, which fetch cannot unpack: leave it out of Accept-Encoding", coding)
	}
	return body, nil
}
