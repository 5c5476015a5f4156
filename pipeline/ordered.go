package pipeline

import (
	"io"
	"sync"
)

// Ordered takes items from next until io.EOF, works on them on several
// threads, and passes the results to emit in the order of the items.
//
// newWorker is called once for each thread, so a worker may keep buffers.
// emit runs on the caller's goroutine. About twice as many items as threads
// are in memory at a time, so small ones are best batched.
//
// The error returned is the first in item order, whatever the number of
// threads. No worker runs after the return, but a call of next that waits on
// input is not waited for.
func Ordered[In, Out any](threads int, next func() (In, error), newWorker func() func(In) (Out, error), emit func(Out) error) error {
	return orderedWithin(threads, 2*threads, next, newWorker, emit)
}

// Each returns a next function for Ordered that gives the items of a slice.
func Each[T any](items []T) func() (T, error) {
	return func() (item T, err error) {
		if len(items) == 0 {
			return item, io.EOF
		}
		item, items = items[0], items[1:]
		return item, nil
	}
}

// orderedWithin lets the workers run up to window items ahead of emit.
func orderedWithin[In, Out any](threads, window int, next func() (In, error), newWorker func() func(In) (Out, error), emit func(Out) error) error {
	var results func() (Out, error)
	if threads < 2 {
		work := newWorker()
		results = func() (result Out, err error) {
			item, err := next()
			if err == io.EOF {
				return result, endOfItems{}
			}
			if err != nil {
				return result, err
			}
			return work(item)
		}
	} else {
		var stop func()
		results, stop = startWorkers(threads, window, next, newWorker)
		defer stop()
	}
	for {
		result, err := results()
		if err == (endOfItems{}) {
			return nil
		}
		if err == nil {
			err = emit(result)
		}
		if err != nil {
			return err
		}
	}
}

// endOfItems keeps the io.EOF of next apart from one that a worker returns.
type endOfItems struct{}

func (endOfItems) Error() string { return "end of items" }

type job[In, Out any] struct {
	item   In
	result Out
	err    error
	done   chan struct{}
}

func startWorkers[In, Out any](threads, window int, next func() (In, error), newWorker func() func(In) (Out, error)) (results func() (Out, error), stop func()) {
	inOrder := make(chan *job[In, Out], window)
	waiting := make(chan *job[In, Out], window+1) // never full: each job is in inOrder or awaited
	stopped := make(chan struct{})
	go func() {
		for more := true; more; {
			j := &job[In, Out]{done: make(chan struct{})}
			if j.item, j.err = next(); j.err == io.EOF {
				j.err = endOfItems{}
			}
			select {
			case inOrder <- j:
			case <-stopped:
				return
			}
			if more = j.err == nil; more {
				waiting <- j
			} else {
				close(j.done)
			}
		}
	}()
	var workers sync.WaitGroup
	for range threads {
		work := newWorker()
		workers.Go(func() {
			for {
				select {
				case <-stopped:
					return
				case j := <-waiting:
					select {
					case <-stopped:
						return
					default:
					}
					j.result, j.err = work(j.item)
					j.item = *new(In)
					close(j.done)
				}
			}
		})
	}
	results = func() (Out, error) {
		j := <-inOrder
		<-j.done
		return j.result, j.err
	}
	return results, func() { close(stopped); workers.Wait() }
}
