// Package ordered works on a stream of items on several threads, and gives the
// results in the order of the items.
package ordered

import (
	"context"
	"io"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Map takes items from next until io.EOF, works on them on several
// threads, and passes the results to emit in the order of the items.
//
// newWorker is called once for each thread, so a worker may keep buffers.
// emit runs on the caller's goroutine. About twice as many items as threads
// are in memory at a time, so small ones are best batched.
//
// The error returned is the first in item order, whatever the number of
// threads. No worker runs after the return, but a call of next that waits on
// input is not waited for.
func Map[In, Out any](threads int, next func() (In, error), newWorker func() func(In) (Out, error), emit func(Out) error) error {
	return MapWithin(threads, Window[In]{Size: 2 * threads}, next, newWorker, emit)
}

// Each returns a next function for Map that gives the items of a slice.
func Each[T any](items []T) func() (T, error) {
	return func() (item T, err error) {
		if len(items) == 0 {
			return item, io.EOF
		}
		item, items = items[0], items[1:]
		return item, nil
	}
}

// Window bounds how far reading and work may run ahead of emit.
type Window[In any] struct {
	Size int // the most weight of items that have been queued and not yet emitted
	// Weight gives an item's weight, which is then kept from 1 to Size. Nil weighs each as 1.
	Weight func(In) int
}

func (w Window[In]) weigh(item In) int64 {
	if w.Weight == nil {
		return 1
	}
	return int64(min(max(w.Weight(item), 1), w.Size))
}

// maxQueued bounds the channels, whatever the unit of a Window.
const maxQueued = 1 << 14

// MapWithin is Map with a window of the caller's choice.
func MapWithin[In, Out any](threads int, window Window[In], next func() (In, error), newWorker func() func(In) (Out, error), emit func(Out) error) error {
	results, stop := start(threads, window, next, newWorker)
	defer stop()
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

// Stream is Map for a caller that asks for each result. After the last comes io.EOF.
// Call stop after that or any other error, and results no more.
func Stream[In, Out any](threads int, next func() (In, error), newWorker func() func(In) (Out, error)) (results func() (Out, error), stop func()) {
	all, stop := start(threads, Window[In]{Size: 2 * threads}, next, newWorker)
	return func() (Out, error) {
		result, err := all()
		if err == (endOfItems{}) {
			err = io.EOF
		}
		return result, err
	}, stop
}

func start[In, Out any](threads int, window Window[In], next func() (In, error), newWorker func() func(In) (Out, error)) (results func() (Out, error), stop func()) {
	if threads > 1 {
		return startWorkers(threads, window, next, newWorker)
	}
	work := newWorker()
	return func() (result Out, err error) {
		item, err := next()
		if err == io.EOF {
			return result, endOfItems{}
		}
		if err != nil {
			return result, err
		}
		return work(item)
	}, func() {}
}

// endOfItems keeps the io.EOF of next apart from one that a worker returns.
type endOfItems struct{}

func (endOfItems) Error() string { return "end of items" }

type job[In, Out any] struct {
	item   In
	weight int64
	result Out
	err    error
	done   chan struct{}
}

func startWorkers[In, Out any](threads int, window Window[In], next func() (In, error), newWorker func() func(In) (Out, error)) (results func() (Out, error), stop func()) {
	room := semaphore.NewWeighted(int64(window.Size))
	inOrder := make(chan *job[In, Out], min(window.Size, maxQueued))
	waiting := make(chan *job[In, Out], cap(inOrder)+1) // never full: each job is in inOrder or awaited
	running, cancel := context.WithCancel(context.Background())
	stopped := running.Done()
	go func() {
		for more := true; more; {
			j := &job[In, Out]{done: make(chan struct{})}
			if j.item, j.err = next(); j.err == io.EOF {
				j.err = endOfItems{}
			}
			if more = j.err == nil; more {
				if j.weight = window.weigh(j.item); room.Acquire(running, j.weight) != nil {
					return
				}
			}
			select {
			case inOrder <- j:
			case <-stopped:
				return
			}
			if more {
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
	var emitted int64 // the weight of the last result, which emit has had by the next call
	results = func() (Out, error) {
		room.Release(emitted)
		j := <-inOrder
		<-j.done
		emitted = j.weight
		return j.result, j.err
	}
	return results, func() { cancel(); workers.Wait() }
}
