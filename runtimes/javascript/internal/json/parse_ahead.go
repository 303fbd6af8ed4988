package json

import (
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/dop251/goja"
)

const (
	// An array that has gone on for longEnough bytes is taken to fill the rest of the text.
	longEnough = 16 << 10
	// worthSharing is how many bytes take long enough to parse that a second core should take half.
	worthSharing = 128 << 10
	// mostScouts bounds what wrong guesses cost.
	mostScouts = 4
)

// A scout parses the later records of a long array on another core. Where they
// start is a guess, and its work counts only if the parser arrives at that very
// place between two elements. It runs no code of the VM's: where the parser would
// throw or use goja's API, it stops, and leaves the rest to the parser.
type scout struct {
	start, end int
	items      []goja.Value
	recalled   atomic.Bool
	done       chan struct{}
}

// scoutStops is what a scout panics with.
type scoutStops struct{}

// needVM comes before anything that only the VM's own goroutine may do.
func (p *parser) needVM() {
	if p.scouting != nil {
		panic(scoutStops{})
	}
}

// sendScout is called between two elements of an array, with the end of the
// earlier one. It returns nil unless a scout is likely to pay.
func (p *parser) sendScout(lastEnd int) *scout {
	const longestOpening, reach = 64, 16 << 10
	if p.next() != '{' {
		return nil
	}
	rest := p.text[p.at:]
	if len(rest) < worthSharing || p.scouts == mostScouts || p.scouting != nil || p.member != nil || !p.objects.Direct() || runtime.GOMAXPROCS(0) < 2 {
		return nil
	}
	// What lies between these two records, up to the first name, probably lies between the others.
	opening := strings.IndexByte(rest[:longestOpening], ':')
	middle := p.at + len(rest)/2
	found := strings.Index(p.text[middle:middle+reach], p.text[lastEnd-1:p.at+opening+1])
	if opening < 0 || found < 0 {
		return nil
	}
	p.scouts++
	s := &scout{start: middle + found + p.at - (lastEnd - 1), done: make(chan struct{})}
	ahead := &parser{r: p.r, text: p.text, at: s.start, depth: p.depth, scouting: s, objects: p.objects.Fork(), recent: new([256]shortText)}
	go s.parse(ahead)
	return s
}

func (s *scout) parse(p *parser) {
	defer close(s.done)
	defer func() {
		if cause := recover(); cause != nil && cause != (scoutStops{}) {
			panic(cause)
		}
	}()
	for !s.recalled.Load() {
		s.items = append(s.items, p.value())
		if s.end = p.at; p.next() != ',' {
			return
		}
		p.at++
	}
}

// meet takes over the scout's elements, if the parser is where they start.
func (s *scout) meet(p *parser) bool {
	if p.next(); p.at != s.start {
		return false
	}
	if <-s.done; len(s.items) == 0 {
		return false
	}
	p.items, p.at = append(p.items, s.items...), s.end
	return true
}

// recall returns once the scout has stopped.
func (s *scout) recall() {
	s.recalled.Store(true)
	<-s.done
}
