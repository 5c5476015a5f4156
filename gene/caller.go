package gene

import (
	"cmp"

	"genewren/gene/internal/finder"
	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// A Caller finds genes one record at a time. It reuses its buffers, so each goroutine needs its own.
type Caller struct {
	options Options
	chooser *finder.Chooser
	fixed   *finder.Finder // nil when each record chooses its own
	record  record
}

// NewCaller calls with a model, or, if m is nil, judges each record alone: against
// the nearest models of the built-in panel, or by training on it when it is long.
// A model keeps its own genetic code, whatever o.Table says. It fails on an option out of range.
func NewCaller(m *Model, o Options) (*Caller, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	c := &Caller{options: o, chooser: o.newChooser()}
	if m != nil {
		if err := checkTable(m.Table()); err != nil {
			return nil, err
		}
		c.fixed = m.finder()
	}
	return c, nil
}

func (c *Caller) setThreads(t parallel.Threads) {
	c.options.Threads = int(t)
	c.chooser.SetThreads(t)
}

func (o *Options) newChooser() *finder.Chooser {
	s := finder.Settings{Table: o.Table, Threads: parallel.Threads(o.Threads), Rounds: o.Training.Rounds, Report: o.Training.Report}
	if from := o.Training.From; from != nil {
		s.Table, s.Prior = cmp.Or(s.Table, from.Table()), from.finder().Blend.Merge()
	}
	return finder.NewChooser(library.Builtin(), s)
}

func (c *Caller) finderFor(l *orf.Layout) *finder.Finder {
	if c.fixed != nil {
		return c.fixed
	}
	return c.chooser.ChooseFor(l)
}

// Call returns the genes of a record. It fails on a letter that is not DNA.
func (c *Caller) Call(s Sequence) (Result, error) {
	if err := c.record.reset(s, &c.options); err != nil {
		return Result{}, err
	}
	return c.call(&c.record, false).Result, nil
}

// CallAt is Call for record i of an assembly, whose work on that record it takes over.
// Several Callers may serve different records of one assembly at once.
func (c *Caller) CallAt(a *Assembly, i int) Result {
	defer a.records[i].layout.Release()
	return c.call(&a.records[i], false).Result
}

// Explain returns the same genes as Call, and what they were chosen from. The
// three log-odds of a circular record are those of the same bases read as linear.
func (c *Caller) Explain(s Sequence) (Explanation, error) {
	if err := c.record.reset(s, &c.options); err != nil {
		return Explanation{}, err
	}
	return c.call(&c.record, true), nil
}

// call takes a record through every stage.
func (c *Caller) call(r *record, explain bool) Explanation {
	o := &c.options
	t, request := parallel.Threads(o.Threads), finder.Request{MinProbability: o.MinProbability, Candidates: o.Candidates, Everything: explain}
	f := c.finderFor(&r.layout)
	found := f.Call(t, &r.layout, request)
	if explain && r.Circular {
		var linear orf.Layout
		linear.Reset(r.Bases, false, o.Closed, r.Masks...)
		sums := f.Call(t, &linear, request)
		found.Forward, found.Backward, found.Viterbi = sums.Forward, sums.Backward, sums.Viterbi
	}
	result := Result{Table: f.Code.ID, TableProbability: 1, Genes: found.Genes, Candidates: found.Candidates}
	return Explanation{result, found.BestParse, found.Forward, found.Backward, found.Viterbi}
}
