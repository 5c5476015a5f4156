package gene

import (
	"cmp"
	"fmt"

	"genewren/gene/internal/finder"
	"genewren/gene/internal/mixture"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// Find returns the genes of each record, as `genewren genes` finds them: with one
// model if the records look like one organism, and else each record alone.
func Find(records []Sequence, o Options) ([]Result, error) {
	a, err := NewAssembly(records, o)
	if err != nil {
		return nil, err
	}
	if a.Mixed() {
		return a.Call(nil)
	}
	return a.Call(a.Train())
}

// An Assembly is a set of records that may be one organism. It keeps the work
// that Mixed, Train and Call share, and serves one goroutine at a time.
type Assembly struct {
	options  Options
	chooser  *finder.Chooser
	records  []record
	sample   []orf.Placed
	trnas    rareTRNAs // of all records
	repaired bool      // the sample is of the repaired records
}

// NewAssembly keeps references to the records' bases. It fails on a letter that is not DNA, or on an option out of range.
func NewAssembly(records []Sequence, o Options) (*Assembly, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	a := &Assembly{options: o, chooser: o.newChooser(), records: make([]record, len(records))}
	recordsPerJob := 1 + len(records)/64
	layouts, faults := make([]*orf.Layout, len(records)), make([]error, len(records)/recordsPerJob+1)
	parallel.Threads(o.Threads).Ranges(len(records), recordsPerJob, func(from, to int) {
		for i := from; i < to; i++ {
			if err := a.records[i].reset(records[i], &o); err != nil {
				faults[from/recordsPerJob] = fmt.Errorf("record %d: %w", i+1, err)
				return
			}
			layouts[i] = &a.records[i].layout
		}
	})
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	a.sample = orf.Pick(nil, layouts...)
	// The test for errors mostly keeps one thread busy, so it goes beside the search for RNA.
	parallel.Threads(o.Threads).Each(2, func(_ parallel.Threads, job int) {
		if job == 0 {
			a.learnNoise()
		} else {
			a.eachRecord(func(t parallel.Threads, i int) { a.records[i].findRNA(t) })
		}
	})
	for i := range a.records {
		a.trnas.add(a.records[i].rna)
	}
	return a, nil
}

// Mixed reports whether the records come from several organisms, so that one model would serve them badly.
func (a *Assembly) Mixed() bool {
	a.repairSample()
	return len(a.records) > 1 && mixture.Mixed(a.chooser.Codes, a.sample)
}

// Train learns a model from the records as one organism. When they are too short
// to learn from, or do not look like genes, it returns the nearest built-in models.
func (a *Assembly) Train() *Model {
	a.repairSample()
	m := &Model{a.chooser.Choose(a.sample).Model()}
	m.parts.Selenocysteine, m.parts.Pyrrolysine = a.trnas.selenocysteine, a.trnas.pyrrolysine
	return m
}

func (a *Assembly) eachRecord(job func(t parallel.Threads, i int)) {
	parallel.Threads(a.options.Threads).BySize(len(a.records), func(i int) int { return len(a.records[i].Bases) }, job)
}

// Call returns the genes of each record, as a Caller with that model finds them.
func (a *Assembly) Call(m *Model) ([]Result, error) {
	first, err := NewCaller(m, a.options)
	if err != nil {
		return nil, err
	}
	var callers parallel.Pool[Caller]
	results := make([]Result, len(a.records))
	a.eachRecord(func(t parallel.Threads, i int) {
		c := callers.Get()
		defer callers.Put(c)
		if c.chooser == nil {
			*c = first.sibling()
		}
		c.setThreads(t)
		results[i] = c.CallAt(a, i)
	})
	return results, nil
}
