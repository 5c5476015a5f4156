package pipeline

import (
	"errors"
	"io"
	"runtime"
	"slices"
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

func TestOrderedEmitsAllBeforeTheFirstError(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		for _, c := range []struct {
			count int
			err   error
		}{{500, nil}, {123, errors.New("bad item")}, {0, io.EOF}} {
			var got []int
			err := Ordered(threads, Each(upTo(500)), failingAt(c.count, c.err), func(n int) error { got = append(got, n); return nil })
			if err != c.err || !slices.Equal(got, upTo(c.count)) {
				t.Errorf("%d threads: %d results and %v, want %d and %v", threads, len(got), err, c.count, c.err)
			}
		}
	}
}

func TestOrderedDoesNotWaitForStalledInput(t *testing.T) {
	stalled := make(chan int, 1)
	stalled <- 1
	defer close(stalled)
	full := errors.New("disk full")
	next := func() (int, error) { return <-stalled, nil }
	if err := Ordered(3, next, failingAt(9, nil), func(int) error { return full }); err != full {
		t.Errorf("got %v", err)
	}
}
