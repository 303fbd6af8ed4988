package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

const defaultPage, maxPage = 50, 1000

func (s *Server) readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	// Nothing but a deadline ends a read, and a shutdown would wait for this one.
	defer context.AfterFunc(s.lifetime, func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) })()
	if most := int64(s.options.MaxBody); r.ContentLength <= most {
		data, err := io.ReadAll(io.LimitReader(r.Body, most+1))
		switch {
		case err != nil && s.lifetime.Err() != nil:
			return nil, errDraining()
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, refuse(http.StatusRequestTimeout, "the body took too long to arrive")
		case err != nil:
			return nil, refuse(http.StatusBadRequest, "reading the body: %v", err)
		case int64(len(data)) <= most:
			return bytes.TrimPrefix(data, []byte("\uFEFF")), nil // as Windows programs write files
		}
	}
	return nil, refuse(http.StatusRequestEntityTooLarge, "the body is larger than %v: raise the limit with --max-body", s.options.MaxBody)
}

// readJSON fills request from the body, which may be empty. It refuses a field that
// it does not know: a misspelt "policy" would otherwise leave wider rights in force.
func (s *Server) readJSON(w http.ResponseWriter, r *http.Request, request any) error {
	data, err := s.readBody(w, r)
	if err != nil {
		return err
	}
	return decodeJSON(data, request)
}

func decodeJSON(data []byte, request any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return badJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return refuse(http.StatusBadRequest, "the body goes on after its JSON value")
	}
	return nil
}

// An itemCount decodes a list to its length, and keeps none of its items.
type itemCount int64

func (c *itemCount) UnmarshalJSON(data []byte) error {
	var items []ignored
	_ = json.Unmarshal(data, &items) // any other value has none, and must not keep the next list from being counted
	*c += itemCount(len(items))
	return nil
}

type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

// badJSON words an error of encoding/json without Go's names for things.
func badJSON(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case ok && mismatch.Field == "":
		return refuse(http.StatusBadRequest, "the body must be a JSON object")
	case ok:
		return refuse(http.StatusBadRequest, "the field %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	case strings.HasPrefix(err.Error(), "json: unknown field"):
		return refuse(http.StatusBadRequest, "%s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return refuse(http.StatusBadRequest, "the body is not valid JSON: %v", err)
}

// textOf returns the text of a JSON string, or any other value as its JSON.
func textOf(value json.RawMessage) []byte {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return []byte(text)
	}
	return value
}

// narrowed returns the server's policy, less what a request's own gives up.
func (s *Server) narrowed(asked json.RawMessage) (policies.Policy, error) {
	switch text := textOf(asked); string(text) {
	case "":
		return s.options.Policy, nil
	case "strict":
		return policies.Settings{Strict: true}.Narrow(s.options.Policy), nil
	default:
		done, err := s.turnToParse(text)
		if err != nil {
			return policies.Policy{}, err
		}
		defer done()
		settings, err := formats.ParsePolicy(text, formats.Options{Name: "policy", Dir: s.options.Dir, Policy: s.options.Policy})
		if err != nil {
			return policies.Policy{}, invalid("the policy is invalid", err)
		}
		return settings.Narrow(s.options.Policy), nil
	}
}

// page returns the runs that a request's limit and offset pick.
func (s *Server) page(r *http.Request) (runs []store.Run, query store.Query, err error) {
	number := func(name string) int {
		text := cmp.Or(r.URL.Query().Get(name), "0")
		n, bad := strconv.Atoi(text)
		if bad != nil || n < 0 {
			err = refuse(http.StatusBadRequest, "%s must be a whole number of 0 or more, not %q", name, text)
		}
		return n
	}
	query = store.Query{Limit: min(cmp.Or(number("limit"), defaultPage), maxPage), Offset: number("offset")}
	if err == nil {
		runs, err = s.options.Store.Runs(r.Context(), query)
	}
	return runs, query, err
}
