package ordered

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

// failingAt makes workers that take uneven times and fail from an item on.
func failingAt(first int, err error) func() func(int) (int, error) {
	return func() func(int) (int, error) {
		return func(item int) (int, error) {
			for range item * 7 % 5 {
				runtime.Gosched()
			}
			if item >= first {
				return 0, err
			}
			return item, nil
		}
	}
}

func TestMapEmitsAllBeforeTheFirstError(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		for _, c := range []struct {
			count int
			err   error
		}{{500, nil}, {123, errors.New("bad item")}, {0, io.EOF}} {
			var got []int
			err := Map(threads, Each(upTo(500)), failingAt(c.count, c.err), func(n int) error { got = append(got, n); return nil })
			if err != c.err || !slices.Equal(got, upTo(c.count)) {
				t.Errorf("%d threads: %d results and %v, want %d and %v", threads, len(got), err, c.count, c.err)
			}
		}
	}
}

func TestMapDoesNotWaitForStalledInput(t *testing.T) {
	stalled := make(chan int, 1)
	stalled <- 1
	defer close(stalled)
	full := errors.New("disk full")
	next := func() (int, error) { return <-stalled, nil }
	if err := Map(3, next, failingAt(9, nil), func(int) error { return full }); err != full {
		t.Errorf("got %v", err)
	}
}

func TestWindowBoundsTheWeightAhead(t *testing.T) {
	var read atomic.Int64
	items := Each(upTo(200))
	next := func() (int, error) { read.Add(1); return items() }
	window := Window[int]{Size: 30, Weight: func(int) int { return 10 }}
	err := MapWithin(4, window, next, failingAt(200, nil), func(n int) error {
		for range 50 {
			runtime.Gosched()
		}
		if ahead := read.Load() - int64(n); ahead > 4 { // three queued, and one that waits for room
			return fmt.Errorf("%d items were read ahead of item %d", ahead, n)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
