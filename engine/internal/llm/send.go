package llm

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine/internal/retry"
	"github.com/sluice-run/sluice/policies"
)

const (
	maxTries   = 4
	firstPause = 500 * time.Millisecond
	// maxPause is the longest Retry-After that is waited for. A longer one
	// means a spent quota, which the user should hear of now.
	maxPause      = 2 * time.Minute
	maxErrorBytes = 64 << 10
)

// A statusError is an answer other than 2xx.
type statusError struct {
	code    int
	message string
	header  http.Header
}

func (e *statusError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("status %d %s", e.code, http.StatusText(e.code)))
	if e.message != "" {
		text += ": " + e.message
	}
	return text
}

func (e *statusError) hint() string {
	switch {
	case e.code == http.StatusUnauthorized:
		return "check the API key"
	case e.code == http.StatusNotFound:
		return "check the URL and the model's name"
	case e.code/100 == 3:
		return "a key does not follow redirects, so give the final URL"
	}
	return ""
}

// A connectionError is a try that got no answer.
type connectionError struct{ error }

// persist tries until there is a reply, or no hope of one.
func (c *call) persist(ctx context.Context) (Reply, error) {
	for tries := 1; ; tries++ {
		reply, err := c.try(ctx)
		if c.refusesUsage(err) {
			c.noUsage = true
			reply, err = c.try(ctx)
		}
		pause, again := pauseAfter(err, tries)
		switch {
		case !again:
			return reply, err
		case tries == maxTries:
			return reply, fmt.Errorf("%w (tried %d times)", err, tries)
		case pause > maxPause:
			return reply, fmt.Errorf("%w (the server asks to wait %v)", err, pause.Round(time.Second))
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
}

func (c *call) refusesUsage(err error) bool {
	refused, ok := errors.AsType[*statusError](err)
	return ok && !c.NoStream && !c.noUsage && strings.Contains(refused.message, "stream_options") &&
		(refused.code == http.StatusBadRequest || refused.code == http.StatusUnprocessableEntity)
}

// pauseAfter says whether a failure may pass, and how long to give it.
func pauseAfter(err error, tries int) (pause time.Duration, again bool) {
	// The jitter keeps parallel tasks from all coming back at once.
	pause = firstPause<<(tries-1) - rand.N(firstPause/4)
	refused, ok := errors.AsType[*statusError](err)
	if !ok {
		_, again = errors.AsType[connectionError](err)
		return pause, again
	}
	// Retry-After-Ms and X-Should-Retry are OpenAI's own, and its client puts them first.
	if thousandfold, valid := retry.After(refused.header.Get("Retry-After-Ms")); valid {
		pause = thousandfold / 1000
	} else if asked, valid := retry.After(refused.header.Get("Retry-After")); valid {
		pause = asked
	}
	if advice, err := strconv.ParseBool(refused.header.Get("X-Should-Retry")); err == nil {
		return pause, advice
	}
	return pause, refused.code == http.StatusRequestTimeout || refused.code == http.StatusTooManyRequests || refused.code >= 500
}

func (c *call) try(ctx context.Context) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	reply, err := c.exchange(ctx)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("the request timed out after %v", c.Timeout)
	}
	return reply, err
}

func (c *call) exchange(ctx context.Context) (Reply, error) {
	request, err := c.httpRequest(ctx)
	if err != nil {
		return Reply{}, err
	}
	client := http.Client{
		Transport:     c.Transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return Reply{}, unanswered(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // the status says enough without it
		return Reply{}, &statusError{response.StatusCode, c.quote(errorMessage(body)), response.Header}
	}
	return c.read(response.Body)
}

func (c *call) httpRequest(ctx context.Context) (*http.Request, error) {
	body, err := json.Marshal(c.body())
	if err != nil {
		return nil, fmt.Errorf("the parameters are not JSON: %w", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Endpoint.URL, bytes.NewReader(body))
	if err != nil {
		return nil, withoutURL(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "sluice")
	if c.Endpoint.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Endpoint.Key)
	}
	for name, value := range c.Headers {
		request.Header.Set(name, value)
	}
	for name, values := range request.Header {
		if strings.ContainsAny(name+values[0], "\r\n\x00") {
			return nil, fmt.Errorf("the header %q holds a line break", name)
		}
	}
	return request, nil
}

// unanswered tells a failed connection from what another try cannot mend.
func unanswered(err error) error {
	err = withoutURL(err)
	_, refused := errors.AsType[*policies.Refusal](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if refused || untrusted {
		return err
	}
	return connectionError{fmt.Errorf("the connection failed: %w", err)}
}

// withoutURL drops the URL that net/http adds, whose query may hold a key.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
