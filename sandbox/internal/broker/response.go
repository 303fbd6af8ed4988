package broker

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// maxCodings is how many times over a body may be packed, as in Node.
const maxCodings = 5

func (b *Broker) readResponse(response *http.Response, most int64) (runtimes.Reply, error) {
	defer response.Body.Close()
	_, statusText, _ := strings.Cut(response.Status, " ")
	reply := runtimes.Reply{Status: response.StatusCode, StatusText: statusText}
	for _, name := range slices.Sorted(maps.Keys(response.Header)) {
		for _, value := range response.Header[name] {
			reply.Headers = append(reply.Headers, [2]string{strings.ToLower(name), fromLatin1(value)})
		}
	}
	if response.ContentLength > most && response.Body != http.NoBody && response.Request.Method != http.MethodHead {
		return reply, policies.LimitFetchBody.Exceeded(most)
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

// decoded undoes a body's codings, the last one first.
func decoded(response *http.Response) (body io.Reader, err error) {
	codings := strings.Split(strings.Join(response.Header.Values("Content-Encoding"), ","), ",")
	if len(codings) > maxCodings {
		return nil, fmt.Errorf("the reply is packed more than %d times over", maxCodings)
	}
	body = response.Body
	for _, coding := range slices.Backward(codings) {
		if body, err = unpacked(bufio.NewReader(body), strings.ToLower(strings.TrimSpace(coding))); err != nil {
			return nil, err
		}
	}
	return body, nil
}

func unpacked(body *bufio.Reader, coding string) (io.Reader, error) {
	start, err := body.Peek(1)
	if errors.Is(err, io.EOF) {
		return body, nil
	} else if err != nil {
		return nil, err
	}
	switch coding {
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
