package server

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/tidwall/gjson"
)

// load keeps clients busy for as long as the benchmark runs. Each call has its number.
func load(b *testing.B, clients int, call func(n int)) {
	turns := make(chan int)
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for n := range turns {
				call(n)
			}
		})
	}
	start, n := time.Now(), 0
	for ; b.Loop(); n++ {
		turns <- n
	}
	close(turns)
	all.Wait()
	b.ReportMetric(float64(n)/time.Since(start).Seconds(), "lambdas/s")
}

// post returns the answer to a call, or why there is none.
func (s *site) post(body string) string {
	response, err := s.front.Client().Post(s.front.URL+"/v1/lambda", "application/json", strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body) // half an answer fails the caller's check
	return string(data)
}

// tiny makes one good call, and reports whether it got its own answer.
func (s *site) tiny(n int) bool {
	answer := s.post(fmt.Sprintf(`{"language": "javascript", "script": "return tasks[0].workerOutput.toUpperCase()", "inputs": ["call %d"]}`, n))
	right := gjson.Get(answer, "output").String() == fmt.Sprint("CALL ", n)
	if !right {
		s.Errorf("call %d: %s", n, answer)
	}
	return right
}

// BenchmarkLambda has its clients share the machine with the server and its workers.
func BenchmarkLambda(b *testing.B) {
	s := newSite(b, Options{})
	load(b, 8, func(n int) { s.tiny(n) })
}

// BenchmarkSoak has one call in twenty spin or hoard memory. Set its length with -benchtime.
func BenchmarkSoak(b *testing.B) {
	s := newSite(b, Options{})
	bad := []struct{ body, kind string }{
		{`{"language": "javascript", "script": "for (;;) {}", "policy": {"timeout": "200ms"}}`, "timeout"},
		{`{"language": "javascript", "script": "const all = []; for (;;) all.push(new Uint8Array(1 << 20).fill(1))", "policy": {"memory": "64MiB"}}`, "memory"},
	}
	var failures atomic.Int64
	stop, samples := make(chan struct{}), make(chan []sample)
	go func() { samples <- sampleMemory(stop) }()
	load(b, 8, func(n int) {
		if n%20 != 19 {
			if !s.tiny(n) {
				failures.Add(1)
			}
		} else if call := bad[n/20%len(bad)]; gjson.Get(s.post(call.body), "error.kind").String() != call.kind {
			b.Errorf("call %d did not end as %s", n, call.kind)
		}
	})
	close(stop)
	b.ReportMetric(float64(failures.Load()), "good-failed")
	logMemory(b, <-samples)
}

// A sample is resident memory in MiB.
type sample struct {
	at              time.Duration
	server, workers float64
}

func sampleMemory(stop <-chan struct{}) (samples []sample) {
	resident := func(p *process.Process) float64 {
		if info, err := p.MemoryInfo(); err == nil { // a worker may have just ended
			return float64(info.RSS) / (1 << 20)
		}
		return 0
	}
	self := &process.Process{Pid: int32(os.Getpid())}
	for start := time.Now(); ; {
		select {
		case <-stop:
			return samples
		case <-time.After(500 * time.Millisecond):
		}
		now := sample{at: time.Since(start), server: resident(self)}
		workers, _ := self.Children()
		for _, worker := range workers {
			now.workers += resident(worker)
		}
		samples = append(samples, now)
	}
}

// logMemory logs the means over eight spans of time, since a benchmark's log is cut at ten lines.
func logMemory(b *testing.B, samples []sample) {
	for span := (len(samples) + 7) / 8; len(samples) > 0; samples = samples[span:] {
		span = min(span, len(samples))
		var mean sample
		for _, s := range samples[:span] {
			mean.server += s.server / float64(span)
			mean.workers += s.workers / float64(span)
		}
		b.Logf("to %v: server %.0f MiB, workers %.0f MiB", samples[span-1].at.Round(100*time.Millisecond), mean.server, mean.workers)
	}
}
