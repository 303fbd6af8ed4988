package http

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/retry"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A Response is what a server answered. Its texts are valid UTF-8.
type Response struct {
	Status int
	// Headers has names in lower case, and the values of one name joined by commas.
	Headers map[string]string
	Body    string
}

// Err returns nil for a status below 400, and otherwise an error of kind "exception".
func (r Response) Err() error {
	if r.Status < http.StatusBadRequest {
		return nil
	}
	return runtimes.Errorf(sandbox.KindException, "%s", strings.TrimSpace(fmt.Sprintf("HTTP error: %d %s", r.Status, http.StatusText(r.Status))))
}

// Do makes a request for a step, with its headers as they stand.
//
// A status is no error. The kind of an error is "denied" or "limit" if the policy
// refused, "timeout" past spec.Timeout, and else "exception"; when ctx ends, the
// error is ctx's.
func Do(ctx context.Context, job *engine.Job, spec Spec) (Response, error) {
	limit := cmp.Or(spec.Timeout, job.Policy.MaxTime())
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	response, err := persist(bounded, job, spec)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		err = ctx.Err()
	case bounded.Err() != nil:
		err = runtimes.Errorf(sandbox.KindTimeout, "HTTP request timed out after %v", limit)
	}
	return response, err
}

// persist makes the attempts. It gives up early on a wait that would pass the
// deadline, since the last answer says more than a timeout would.
func persist(ctx context.Context, job *engine.Job, spec Spec) (Response, error) {
	deadline, _ := ctx.Deadline()
	for attempt, backoff := 1, spec.Backoff; ; attempt, backoff = attempt+1, 2*backoff {
		response, err := send(ctx, job, spec)
		asked, _ := retry.After(response.Headers["retry-after"])
		wait := max(backoff, asked)
		if attempt >= spec.Attempts || !mayPass(response, err) || wait >= time.Until(deadline) {
			return response, err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Response{}, ctx.Err()
		}
	}
}

func send(ctx context.Context, job *engine.Job, spec Spec) (Response, error) {
	reply, err := job.Do(ctx, job.Policy, job.Dir, runtimes.Request{
		Op: runtimes.OpFetch, Name: spec.URL, Method: spec.Method, Headers: spec.Headers, Data: []byte(spec.Body),
	})
	if failure, ok := errors.AsType[*sandbox.Error](err); ok && failure.Kind == sandbox.KindException {
		failure.Message = "HTTP request failed: " + failure.Message
	}
	if err != nil {
		return Response{}, err
	}
	response := Response{Status: reply.Status, Headers: map[string]string{}, Body: strings.ToValidUTF8(string(reply.Data), "\uFFFD")}
	for _, header := range reply.Headers {
		name, value := header[0], header[1]
		if earlier, repeated := response.Headers[name]; repeated {
			value = earlier + ", " + value
		}
		response.Headers[name] = value
	}
	return response, nil
}

// mayPass reports whether another attempt could end otherwise.
func mayPass(response Response, err error) bool {
	if failure, ok := errors.AsType[*sandbox.Error](err); ok {
		// A server that hangs up leaves no code of the system's.
		return failure.Kind == sandbox.KindException && (failure.Code != "" || strings.HasSuffix(failure.Message, "EOF"))
	}
	return response.Status == http.StatusTooManyRequests || response.Status >= http.StatusInternalServerError
}
