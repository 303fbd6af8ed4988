package pool

import (
	"errors"
	"sync/atomic"
	"testing"
)

type countedSource struct {
	Source
	closed atomic.Int32
}

func (s *countedSource) Close() { s.closed.Add(1) }

func TestAShelfKeepsTheSourcesInUseAndTheLatestOthers(t *testing.T) {
	var shelf Shelf
	var made []*countedSource
	take := func(memory int) (func(), error) {
		_, putBack, err := shelf.Take(Sort{Memory: int64(memory)}, func() (Source, error) {
			made = append(made, new(countedSource))
			return made[len(made)-1], nil
		})
		return putBack, err
	}
	const count = 100
	putFirstBack, _ := take(0)
	for i := 2; i < count; i++ {
		for _, memory := range []int{1, i} {
			putBack, _ := take(memory)
			putBack()
		}
	}
	shelf.closing.Wait()
	for i, source := range made {
		if kept, want := source.closed.Load() == 0, i < 2 || i > count-maxResting; kept != want {
			t.Errorf("source %d of %d: kept is %v", i, len(made), kept)
		}
	}

	shelf.Close()
	putFirstBack()
	for i, source := range made {
		if n := source.closed.Load(); n != 1 {
			t.Errorf("source %d was closed %d times", i, n)
		}
	}
	if _, err := take(0); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}
