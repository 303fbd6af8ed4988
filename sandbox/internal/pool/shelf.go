package pool

import (
	"slices"
	"sync"
)

// maxResting is how many sources keep their workers while no call needs them.
const maxResting = 16

// A Sort says which calls can share workers.
type Sort struct {
	Runtime string
	Memory  int64
	// Detail is what else the workers were started for: a Wasm module, or Python's packages.
	Detail string
}

// A Shelf holds a source for each sort in recent use. The zero Shelf is empty.
type Shelf struct {
	closing sync.WaitGroup // the sources that were taken off

	mu      sync.Mutex
	entries []*shelved // the longest unused first
	closed  bool
}

type shelved struct {
	sort   Sort
	source Source
	users  int
}

// Take returns the source of a sort, making it if there is none. The source
// stays open until putBack is called, or the shelf is closed.
func (s *Shelf) Take(sort Sort, create func() (Source, error)) (source Source, putBack func(), err error) {
	entry, err := s.take(sort, nil)
	if entry == nil && err == nil {
		// Without the lock, which all calls need. So another call may be quicker.
		if source, err = create(); err != nil {
			return nil, nil, err
		}
		fresh := &shelved{sort: sort, source: source}
		if entry, err = s.take(sort, fresh); entry != fresh {
			source.Close()
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return entry.source, func() { s.putBack(entry) }, nil
}

// take adds a user to the entry of a sort. If there is none, that is fresh, which may be nil.
func (s *Shelf) take(sort Sort, fresh *shelved) (*shelved, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	entry := fresh
	// A map would hash a whole module. Comparing a string with itself reads none of its bytes.
	if i := slices.IndexFunc(s.entries, func(e *shelved) bool { return e.sort == sort }); i >= 0 {
		entry = s.entries[i]
		s.entries = slices.Delete(s.entries, i, i+1)
	}
	if entry != nil {
		entry.users++
		s.entries = append(s.entries, entry)
	}
	return entry, nil
}

func (s *Shelf) putBack(entry *shelved) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry.users--
	resting := 0
	for i := len(s.entries) - 1; i >= 0; i-- {
		if e := s.entries[i]; e.users == 0 {
			if resting++; resting > maxResting {
				s.entries = slices.Delete(s.entries, i, i+1)
				s.closing.Go(e.source.Close)
			}
		}
	}
}

// Close ends every process of every source, and waits until they are gone.
func (s *Shelf) Close() {
	s.mu.Lock()
	for _, e := range s.entries {
		s.closing.Go(e.source.Close)
	}
	s.entries, s.closed = nil, true
	s.mu.Unlock()
	s.closing.Wait()
}
