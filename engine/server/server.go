// Package server is sluice over HTTP: its own API under /v1, Mimir's under
// /api, the web page, /openapi.json, /healthz and /metrics.
//
// Whoever can send it a request can run code under its policy. It refuses other
// sites' pages by itself. It cannot tell where it listens, so give it a token
// unless that is a loopback address, and give the [http.Server] read timeouts.
package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

// The bounds of a server, unless [Options] say otherwise.
const (
	DefaultMaxRuns    = 16
	DefaultMaxLambdas = 64
	DefaultMaxQueue   = 256
	DefaultMaxStreams = 1024
	DefaultMaxBody    = 32 * policies.MiB
)

// Options configure a [Server]. Engine and Store are required, and stay the caller's to close.
type Options struct {
	// Engine runs workflows, and its Sandbox single lambdas.
	Engine *engine.Engine
	// Scheduler, if set, runs workflows in place of [engine.Engine.Run]. It gets
	// each run at once, up to MaxRuns and MaxQueue together, and does its own queueing.
	Scheduler engine.Scheduler
	// Store keeps the runs, and may be shared with other processes.
	Store *store.Store

	// Policy is the most that any request gets. The zero value grants nothing.
	Policy policies.Policy
	// Dir is where the paths of requests start. Empty means the working directory.
	Dir string
	// Parallel is [engine.Options.Parallel] for each run.
	Parallel int
	// NoCache runs every lambda of a workflow, whatever it gave before.
	NoCache bool

	// Token, if set, is required as a bearer by all but the page and /healthz.
	Token string
	// Hosts lists the names that it answers to beside localhost and loopback
	// addresses. With a Token, it answers to any IP address too.
	Hosts []string
	// Origins lists the other sites whose pages may use it, such as "http://localhost:5173".
	Origins []string

	// MaxRuns and MaxLambdas bound the workflows and the single lambdas that run
	// at once. MaxQueue more of each may wait.
	MaxRuns, MaxLambdas, MaxQueue int
	// MaxStreams bounds the event streams that are open at once.
	MaxStreams int
	// MaxBody bounds the body of a request.
	MaxBody policies.Size

	// Log hears of the server's own faults. Nil means [slog.Default].
	Log *slog.Logger
}

// A Server is an [http.Handler]. Call [Server.Shutdown] when done with it.
type Server struct {
	options       Options
	mux           *http.ServeMux
	runs, lambdas *queue
	// streams has a place for each stream that may be open.
	streams chan struct{}
	// parsing has one place, for a large text.
	parsing chan struct{}
	metrics *metrics
	// lifetime ends when a shutdown waits no longer.
	lifetime context.Context
	stop     context.CancelFunc
	work     sync.WaitGroup

	mu       sync.Mutex // guards what follows
	draining bool
	live     map[string]*board
	// recent holds the last few runs that ended here, oldest first.
	recent []*board
}

// New returns a server.
func New(options Options) *Server {
	options.MaxBody = cmp.Or(options.MaxBody, DefaultMaxBody)
	options.Log = cmp.Or(options.Log, slog.Default())
	waiting := cmp.Or(options.MaxQueue, DefaultMaxQueue)
	s := &Server{
		options: options, mux: http.NewServeMux(), live: map[string]*board{},
		runs:    newQueue("runs", cmp.Or(options.MaxRuns, DefaultMaxRuns), waiting),
		lambdas: newQueue("lambdas", cmp.Or(options.MaxLambdas, DefaultMaxLambdas), waiting),
		streams: make(chan struct{}, cmp.Or(options.MaxStreams, DefaultMaxStreams)),
		parsing: make(chan struct{}, 1),
	}
	if options.Scheduler != nil {
		s.runs = newQueue("runs", cap(s.runs.places), 0)
	}
	s.lifetime, s.stop = context.WithCancel(context.Background())
	s.metrics = newMetrics(s.streams, s.runs, s.lambdas)
	s.mount()
	return s
}

// ServeHTTP answers a request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	paced := &pacedWriter{ResponseWriter: w, status: http.StatusOK}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	var err error
	if r.URL.Path != healthPath { // a probe knows no names
		err = s.checkSite(paced, r)
	}
	route := "none"
	switch {
	case err != nil:
		s.fail(paced, r, err)
	case r.Method == http.MethodOptions && r.Header.Get("Origin") != "":
		preflight(paced)
	default:
		s.mux.ServeHTTP(paced, r)
		route = cmp.Or(r.Pattern, route)
	}
	s.metrics.requests.WithLabelValues(route, strconv.Itoa(paced.status)).Inc()
}

// Shutdown refuses new work and waits for what has been accepted. If ctx ends
// first, it cancels the rest, waits for that to be stored, and returns ctx's
// error. Runs can be read throughout.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	defer s.stop()
	inTime := context.AfterFunc(ctx, s.stop)
	if s.work.Wait(); inTime() {
		return nil
	}
	return ctx.Err()
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) error {
	s.mu.Lock()
	draining := s.draining
	s.mu.Unlock()
	if draining {
		return errDraining()
	}
	return reply(w, http.StatusOK, object{"status": "ok"})
}
