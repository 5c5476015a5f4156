package cmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage may grow by the sum of these between two collections.
const (
	garbagePerThread = 4 << 20 // bytes: ten times what a collection's fixed work is worth in page faults
	garbageShare     = 0.2     // of the live heap
)

// paceCollector makes the garbage collector run as often as it is cheap. Bases
// and scores hold no pointers and cost it nothing, yet by default it lets as much
// garbage pile up, and the kernel takes longer to supply a page than a search
// takes to fill it. GOGC in the environment is obeyed.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		const firstPercent = 200 // of 4 MB, so that a phage needs no collection
		debug.SetGCPercent(firstPercent)
		afterCollection(setPace)
	}
}

func setPace() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live, withPointers := float64(heap[0].Value.Uint64()), float64(heap[1].Value.Uint64())
	garbage := float64(garbagePerThread*runtime.GOMAXPROCS(0)) + garbageShare*live + min(withPointers, live)/2
	// The percentage also sets the least heap, and lags a collection behind the live one.
	const mostPercent = 400
	debug.SetGCPercent(min(int(100*garbage/max(live, 1)), mostPercent))
	afterCollection(setPace)
}

func afterCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) { do() }, struct{}{})
}
