package gene

import (
	"cmp"

	"genewren/gene/internal/family"
	"genewren/gene/internal/finder"
	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
	"genewren/gene/internal/recode"
	"genewren/gene/internal/repair"
)

// A Caller finds genes one record at a time. It reuses its buffers, so each goroutine needs its own.
type Caller struct {
	options Options
	chooser *finder.Chooser
	fixed   *finder.Finder // nil when each record chooses its own
	record  record
	learner *repair.Learner // nil until a record is tested for errors

	// With a model:
	trnas  rareTRNAs
	codes  *recode.Chooser // nil if every record has the model's genetic code
	picked []orf.Placed
}

// NewCaller calls with a model, or, if m is nil, judges each record alone: against
// the nearest models of the built-in panel, or by training on it when it is long.
// A record under another genetic code than the model is judged alone too, unless a code was stated. It fails on an option out of range.
func NewCaller(m *Model, o Options) (*Caller, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	c := &Caller{options: o}
	if m != nil {
		if err := checkTable(m.Table()); err != nil {
			return nil, err
		}
		c.fixed, c.trnas = m.finder(), rareTRNAs{m.parts.Selenocysteine, m.parts.Pyrrolysine}
	}
	*c = c.sibling()
	return c, nil
}

// sibling returns a caller with the same model and buffers of its own.
func (c *Caller) sibling() Caller {
	o := c.options
	o.Training = Training{} // it steers the assembly's model, and not that of a record alone
	other := Caller{options: o, chooser: o.newChooser(), fixed: c.fixed, trnas: c.trnas}
	if f := c.fixed; f != nil && f.Stages.OwnCodes && c.options.Table == 0 {
		other.codes = recode.NewChooser(f.Tables, f.Rules, 0, parallel.Threads(c.options.Threads))
	}
	return other
}

func (c *Caller) setThreads(t parallel.Threads) {
	c.options.Threads = int(t)
	c.chooser.SetThreads(t)
	if c.codes != nil {
		c.codes.Threads = t
	}
}

func (o *Options) newChooser() *finder.Chooser {
	s := finder.Settings{Table: o.Table, Threads: parallel.Threads(o.Threads), Insist: o.Training.Insist, Rounds: o.Training.Rounds, Report: o.Training.Report}
	if from := o.Training.From; from != nil {
		s.Table, s.Prior = cmp.Or(s.Table, from.Table()), from.finder().Blend.Merge()
	}
	return finder.NewChooser(library.Builtin(), s)
}

func (c *Caller) finderFor(l *orf.Layout) *finder.Finder {
	if c.codes != nil {
		if c.picked = orf.Pick(c.picked, l); c.codes.Dissents(c.picked, c.fixed.Code.ID, &c.fixed.Blend[0].Usage) {
			return c.chooser.Choose(c.picked)
		}
	}
	if c.fixed != nil {
		return c.fixed
	}
	return c.chooser.ChooseFor(l)
}

// Call returns the genes of a record. It fails on a letter that is not DNA.
func (c *Caller) Call(s Sequence) (Result, error) {
	e, err := c.callAlone(s, false)
	return e.Result, err
}

// CallAt is Call for record i of an assembly, whose work on that record it takes over.
// To read it with the errors of the whole, the Caller needs Options.Noise.
// Several Callers may serve different records of one assembly at once.
func (c *Caller) CallAt(a *Assembly, i int) Result { return c.callAt(a, i, false).Result }

// ExplainAt is to Explain what CallAt is to Call.
func (c *Caller) ExplainAt(a *Assembly, i int) Explanation { return c.callAt(a, i, true) }

func (c *Caller) callAt(a *Assembly, i int, explain bool) Explanation {
	defer a.records[i].release()
	trnas := rareTRNAs{c.trnas.selenocysteine || a.trnas.selenocysteine, c.trnas.pyrrolysine || a.trnas.pyrrolysine}
	return c.callThroughErrors(&a.records[i], trnas, explain)
}

// Explain returns the same genes as Call, and what they were chosen from. The
// three log-odds of a circular record are those of the same bases read as linear.
func (c *Caller) Explain(s Sequence) (Explanation, error) { return c.callAlone(s, true) }

func (c *Caller) callAlone(s Sequence, explain bool) (Explanation, error) {
	if err := c.record.reset(s, &c.options); err != nil {
		return Explanation{}, err
	}
	c.record.findRNA(parallel.Threads(c.options.Threads))
	trnas := c.trnas
	trnas.add(c.record.rna)
	return c.callThroughErrors(&c.record, trnas, explain), nil
}

// call takes a record through every stage.
func (c *Caller) call(r *record, trnas rareTRNAs, explain bool) Explanation {
	o := &c.options
	t, request := parallel.Threads(o.Threads), finder.Request{MinProbability: min(o.MinProbability, DefaultMinProbability), Candidates: o.Candidates, Everything: explain, Spare: len(r.rna)}
	if !o.PlainORFs {
		request.Recodings = family.Recodings{Slippage: true, Selenocysteine: trnas.selenocysteine, Pyrrolysine: trnas.pyrrolysine}
	}
	if s := r.layout.OnePiece(); s != nil {
		s.Hold()
		defer s.Unload()
	}
	f := c.finderFor(&r.layout)
	if f.Stages.RNA {
		r.layout.Claim(r.rna)
	}
	found := f.Call(t, &r.layout, request)
	found.Genes = merge(found.Genes, r.rna, len(r.Bases), f.Stages.RNA, o.MinProbability)
	if explain && r.Circular {
		var linear orf.Layout
		linear.Reset(r.Bases, false, o.Closed, r.Masks...)
		sums := f.Call(t, &linear, request)
		found.Forward, found.Backward, found.Viterbi = sums.Forward, sums.Backward, sums.Viterbi
	}
	result := Result{Table: f.Code.ID, TableProbability: float64(f.TableProbability), Genes: found.Genes, Candidates: found.Candidates}
	return Explanation{result, found.BestParse, found.Forward, found.Backward, found.Viterbi}
}
