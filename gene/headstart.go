package gene

import (
	"cmp"
	"sync"
)

// A HeadStart screens records on spare threads while the rest of the input is
// read. The work goes with each Sequence to the first Assembly or Caller that takes it.
type HeadStart struct {
	chooser  *chooser
	screener *screener
	queue    chan *layout
	budget   int // bases; bounds the memory held
	running  sync.WaitGroup
}

// leastHeadStart is the length under which a record costs more to hand over than to screen.
const leastHeadStart = 2000

// NewHeadStart must be followed by Finish.
func NewHeadStart(o Options) *HeadStart {
	h := &HeadStart{chooser: newChooser(builtin(), o), queue: make(chan *layout, sampleBases/leastHeadStart), budget: sampleBases}
	h.screener = h.chooser.screener(cmp.Or(o.Table, standardTable))
	for member := 1; member < len(h.chooser.crew); member++ {
		h.running.Go(func() { h.work(member) })
	}
	return h
}

// Offer never waits. The record may be copied, but not used until Finish.
func (h *HeadStart) Offer(record *Sequence) {
	if n := len(record.Bases); len(h.chooser.crew) > 1 && leastHeadStart <= n && n < chromosomeBases && n <= h.budget {
		l := new(layout)
		l.reset(*record, h.chooser.options.Closed)
		record.screened, h.budget = l, h.budget-n
		h.queue <- l
	}
}

// Finish joins in until all that was taken is screened.
func (h *HeadStart) Finish() {
	close(h.queue)
	h.work(0)
	h.running.Wait()
}

func (h *HeadStart) work(member int) {
	for l := range h.queue {
		for i := range l.stretches {
			h.screener.screen(h.chooser.crew[member:member+1], &l.stretches[i])
		}
	}
}
