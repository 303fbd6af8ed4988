package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sluice-run/sluice/engine"
)

// metrics has no label whose value a client chooses, so the series stay few.
type metrics struct {
	handler              http.Handler
	requests, tokens     *prometheus.CounterVec
	lambdas, tasks, runs *prometheus.HistogramVec
}

func newMetrics(streams chan struct{}, queues ...*queue) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	for _, q := range queues {
		gauge := func(name, help string, read func() int) {
			options := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"queue": q.of}}
			factory.NewGaugeFunc(options, func() float64 { return float64(read()) })
		}
		gauge("sluice_queue_active", "Work that is under way.", func() int { return len(q.active) })
		gauge("sluice_queue_waiting", "Work that waits for its turn.", func() int { return max(0, len(q.places)-len(q.active)) })
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "sluice_streams_open", Help: "Event streams that are open."}, func() float64 { return float64(len(streams)) })
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	seconds := func(name, help string, labels ...string) *prometheus.HistogramVec {
		buckets := prometheus.ExponentialBuckets(0.00025, 4, 12) // up to 17 minutes
		return factory.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	return &metrics{
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: counter("sluice_http_requests_total", "Requests that were answered.", "route", "code"),
		tokens:   counter("sluice_tokens_total", "Tokens that models read and wrote.", "direction"),
		lambdas:  seconds("sluice_lambda_duration_seconds", "Single calls, by success or the kind of failure.", "language", "outcome"),
		tasks:    seconds("sluice_task_duration_seconds", "Tasks of runs.", "step", "status"),
		runs:     seconds("sluice_run_duration_seconds", "Runs of workflows.", "format", "status"),
	}
}

func (s *Server) serveMetrics(w http.ResponseWriter, r *http.Request) error {
	s.metrics.handler.ServeHTTP(w, r)
	return nil
}

func (m *metrics) observe(format string, e engine.Event) {
	switch e.Type {
	case engine.TaskFinished:
		m.tasks.WithLabelValues(e.Task.Step, string(e.Result.Status)).Observe(e.Result.DurationMs / 1000)
		if !e.Result.Cached {
			m.tokens.WithLabelValues("input").Add(float64(max(0, e.Result.Tokens.Input)))
			m.tokens.WithLabelValues("output").Add(float64(max(0, e.Result.Tokens.Output)))
		}
	case engine.RunFinished:
		m.runs.WithLabelValues(format, string(e.Run.Status)).Observe(e.Run.DurationMs / 1000)
	default:
	}
}
