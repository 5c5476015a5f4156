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
	layout  orf.Layout
}

// NewCaller calls with a model, or, if m is nil, judges each record alone: against
// the nearest models of the built-in panel, or by training on it when it is long.
// A Table in o must be 0 or one that codon.Table knows; a model keeps its own.
func NewCaller(m *Model, o Options) *Caller {
	c := &Caller{options: o, chooser: o.newChooser()}
	if m != nil {
		c.fixed = m.finder()
	}
	return c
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

// Call returns the genes of a record.
func (c *Caller) Call(s Sequence) Result {
	c.layout.Reset(s.Bases, s.Circular, c.options.Closed)
	return c.call(&c.layout)
}

// CallAt is Call for record i of an assembly, whose work on that record it takes over.
// Several Callers may serve different records of one assembly at once.
func (c *Caller) CallAt(a *Assembly, i int) Result {
	defer a.layouts[i].Release()
	return c.call(a.layouts[i])
}

func (c *Caller) call(l *orf.Layout) Result {
	f := c.finderFor(l)
	return Result{Table: f.Code.ID, Genes: f.Call(parallel.Threads(c.options.Threads), l, c.options.MinProbability)}
}

// Explain returns the same genes as Call, and what they were chosen from. The
// three log-odds of a circular record are those of the same bases read as linear.
func (c *Caller) Explain(s Sequence) Explanation {
	o := &c.options
	c.layout.Reset(s.Bases, s.Circular, o.Closed)
	f := c.finderFor(&c.layout)
	genes, w := f.Explain(parallel.Threads(o.Threads), &c.layout, o.MinProbability)
	if s.Circular {
		c.layout.Reset(s.Bases, false, o.Closed)
		_, linear := f.Explain(parallel.Threads(o.Threads), &c.layout, o.MinProbability)
		w.Forward, w.Backward, w.Viterbi = linear.Forward, linear.Backward, linear.Viterbi
	}
	return Explanation{Result{Table: f.Code.ID, Genes: genes}, w.Candidates, w.BestParse, w.Forward, w.Backward, w.Viterbi}
}
