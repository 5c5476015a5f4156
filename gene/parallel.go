package gene

import (
	"slices"
	"sync"
	"sync/atomic"

	"genewren/hmm/lattice"
)

// workspace holds the buffers that one goroutine reuses.
type workspace struct {
	hits       []hit
	lattice    lattice.Lattice
	segments   []lattice.Segment
	posteriors []float64
	rough      roughParser
	judging    judgingBuffers
}

// A crew runs jobs on a fixed number of goroutines. How work is cut into jobs
// never depends on that number, so neither does any result.
type crew []*workspace

func newCrew(threads int) crew {
	c := make(crew, max(1, threads))
	for i := range c {
		c[i] = new(workspace)
	}
	return c
}

// each runs job for 0 ≤ i < n. A job gets a crew of its own, of one unless it is the only job.
func (c crew) each(n int, job func(c crew, i int)) {
	if len(c) == 1 || n == 1 {
		for i := range n {
			job(c, i)
		}
		return
	}
	var next atomic.Int64
	var running sync.WaitGroup
	for member := range min(len(c), n) {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				job(c[member:member+1], i)
			}
		})
	}
	running.Wait()
}

// chromosomeBases is the length from which a sequence is worth all threads.
const chromosomeBases = 1 << 19

// bySize is each for jobs on sequences: chromosomes get the whole crew in turn, and the rest one member each.
func (c crew) bySize(n int, bases func(i int) int, job func(c crew, i int)) {
	for i := range n {
		if bases(i) >= chromosomeBases {
			job(c, i)
		}
	}
	c.each(n, func(c crew, i int) {
		if bases(i) < chromosomeBases {
			job(c, i)
		}
	})
}

// ranges runs job on consecutive ranges of at most size that cover 0 to n.
func (c crew) ranges(n, size int, job func(w *workspace, from, to int)) {
	if n <= size {
		job(c[0], 0, n)
		return
	}
	c.each((n+size-1)/size, func(c crew, i int) { job(c[0], i*size, min(n, (i+1)*size)) })
}

// resize returns n elements with undefined values, reusing s if it can.
func resize[T any](s []T, n int) []T {
	if cap(s) == 0 {
		return make([]T, n)
	}
	return slices.Grow(s[:0], n)[:n]
}
