package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine/internal/problems"
	"github.com/sluice-run/sluice/engine/store"
)

// An object is JSON that is written in one place and never read back.
type object = map[string]any

// A refusal is an error that is the client's to put right.
type refusal struct {
	status  int
	message string
	// fields go into the answer beside "error".
	fields object
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status: status, message: fmt.Sprintf(format, args...), fields: object{}}
}

func (r *refusal) with(name string, value any) *refusal {
	r.fields[name] = value
	return r
}

// maxProblems keeps a refusal from being many times the size of its request.
const maxProblems = 1000

// invalid refuses a request for the problems that err joins.
func invalid(what string, err error) *refusal {
	found := problems.In(err)
	if len(found) > maxProblems {
		what, found = fmt.Sprintf("%s, with %d problems, of which the first %d are", what, len(found), maxProblems), found[:maxProblems]
	}
	texts := make([]string, len(found))
	for i, problem := range found {
		texts[i] = problem.Error()
	}
	return refuse(http.StatusBadRequest, "%s: %s", what, strings.Join(texts, "; ")).with("problems", found)
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	refused, ok := errors.AsType[*refusal](err)
	if errors.Is(err, store.ErrNotFound) {
		refused = noSuchRun(r.PathValue("id"))
	} else if !ok {
		s.log(r, err)
		refused = refuse(http.StatusInternalServerError, "the server failed").with("details", err.Error())
	}
	if refused.status == http.StatusTooManyRequests || refused.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	_ = reply(w, refused.status, refused.with("error", refused.message).fields) // texts and errors always encode
}

// log tells of a fault, unless its cause may be that the client has left.
func (s *Server) log(r *http.Request, err error) {
	if r.Context().Err() == nil {
		s.options.Log.Error("a request failed", "route", r.Pattern, "error", err)
	}
}

// reply sends a value as JSON. If it returns an error, nothing has been sent.
func reply(w http.ResponseWriter, status int, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encoding the answer: %w", err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // a client that has left needs no answer
	return nil
}

// A client must take each piece of an answer within the patience.
const piece, patience = 256 << 10, 30 * time.Second

// A pacedWriter drops a client that has stopped reading, however long the answer
// or the stream is. It also notes the status.
type pacedWriter struct {
	http.ResponseWriter
	status int
}

func (w *pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *pacedWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *pacedWriter) Write(data []byte) (written int, err error) {
	for part := range slices.Chunk(data, piece) {
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(patience)) // not every writer has deadlines
		n, err := w.ResponseWriter.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
