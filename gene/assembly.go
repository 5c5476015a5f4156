package gene

import (
	"genewren/gene/internal/finder"
	"genewren/gene/internal/mixture"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// An Assembly is a set of records that may be one organism. It keeps the work
// that Mixed, Train and Call share, and serves one goroutine at a time.
type Assembly struct {
	options Options
	chooser *finder.Chooser
	layouts []*orf.Layout
	sample  []orf.Placed
}

// NewAssembly keeps references to the records' bases. A Table in o must be 0 or one that codon.Table knows.
func NewAssembly(records []Sequence, o Options) *Assembly {
	a := &Assembly{options: o, chooser: o.newChooser(), layouts: make([]*orf.Layout, len(records))}
	layouts := make([]orf.Layout, len(records))
	const recordsPerJob = 1024
	parallel.Threads(o.Threads).Ranges(len(records), recordsPerJob, func(from, to int) {
		for i := from; i < to; i++ {
			a.layouts[i] = &layouts[i]
			a.layouts[i].Reset(records[i].Bases, records[i].Circular, o.Closed)
		}
	})
	a.sample = orf.Pick(nil, a.layouts...)
	return a
}

// Mixed reports whether the records come from several organisms, so that one model would serve them badly.
func (a *Assembly) Mixed() bool {
	return len(a.layouts) > 1 && mixture.Mixed(a.chooser.Codes, a.sample)
}

// Train learns a model from the records as one organism. When they are too short
// to learn from, or do not look like genes, it returns the nearest built-in models.
func (a *Assembly) Train() *Model { return modelOf(a.chooser.Choose(a.sample)) }

// Call returns the genes of each record.
func (a *Assembly) Call(m *Model) []Result {
	f := m.finder()
	results := make([]Result, len(a.layouts))
	parallel.Threads(a.options.Threads).BySize(len(a.layouts), func(i int) int { return a.layouts[i].Length }, func(t parallel.Threads, i int) {
		results[i] = Result{Table: f.Code.ID, Genes: f.Call(t, a.layouts[i], a.options.MinProbability)}
		a.layouts[i].Release()
	})
	return results
}
