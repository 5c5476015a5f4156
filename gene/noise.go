package gene

import (
	"cmp"
	"iter"

	"genewren/codon"
	"genewren/feature"
	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
	"genewren/gene/internal/repair"
)

// MaxIndelRate is beyond the noisiest reads; a larger number is a percentage.
const MaxIndelRate = 0.25

// Noise is what has been learned of the sequencing errors of one input. It never changes, and is safe
// for concurrent use. The zero value is that of clean sequence, which is not repaired.
type Noise struct {
	reader *repair.Reader
}

// Rates returns the insertions and the deletions a base, which are 0 for clean sequence.
func (n *Noise) Rates() (insertions, deletions float64) {
	if n.reader == nil {
		return 0, 0
	}
	return n.reader.Insertions, n.reader.Deletions
}

// EstimateNoise learns the errors of an input that is too large for an Assembly, from its first records.
func EstimateNoise(records iter.Seq[Sequence], o Options) (*Noise, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	var layouts []*orf.Layout
	bases := 0
	for s := range records {
		if len(s.Bases) < repair.LeastLearnedBases && o.IndelRate == nil {
			continue
		}
		r := new(record)
		if err := r.reset(s, &o); err != nil {
			return nil, err
		}
		if layouts, bases = append(layouts, &r.layout), bases+len(s.Bases); bases >= repair.SampleBases {
			break
		}
	}
	return &Noise{o.learnErrors(o.newLearner(), orf.Pick(nil, layouts...))}, nil
}

// Noise returns the errors of the records, by which Mixed, Train and Call read them.
func (a *Assembly) Noise() *Noise { return a.options.Noise }

// learnNoise sets that, unless the options gave it.
func (a *Assembly) learnNoise() {
	o, codes := &a.options, a.chooser.Codes
	if o.Noise != nil {
		return
	}
	o.Noise = new(Noise)
	if o.IndelRate != nil || !repair.PlainlyClean(codes.Threads, a.sample, codes.Screener(cmp.Or(codes.Stated, orf.StandardTable))) {
		o.Noise.reader = o.learnErrors(o.newLearner(), a.sample)
	}
}

// repairSample replaces the sample that models are chosen from by the same records repaired.
func (a *Assembly) repairSample() {
	reader := a.Noise().reader
	if reader == nil || a.repaired {
		return
	}
	sampled := map[*orf.Layout]bool{}
	for _, s := range a.sample {
		sampled[s.Layout] = true
	}
	var records []*record
	for i := range a.records {
		if sampled[&a.records[i].layout] {
			records = append(records, &a.records[i])
		}
	}
	layouts := make([]*orf.Layout, len(records))
	parallel.Threads(a.options.Threads).BySize(len(records), func(i int) int { return len(records[i].Bases) }, func(t parallel.Threads, i int) {
		records[i].repair(t, reader, &a.options)
		layouts[i] = &records[i].repaired.layout
	})
	a.sample, a.repaired = orf.Pick(nil, layouts...), true
}

func (o *Options) newLearner() *repair.Learner {
	table := o.Table
	if from := o.Training.From; from != nil {
		table = cmp.Or(table, from.Table())
	}
	return repair.NewLearner(library.Builtin(), table)
}

func (o *Options) repairsNothing() bool {
	return o.PlainORFs || o.IndelRate != nil && *o.IndelRate == 0
}

// learnErrors returns nil for stretches that are not to be repaired.
func (o *Options) learnErrors(l *repair.Learner, stretches []orf.Placed) *repair.Reader {
	switch t := parallel.Threads(o.Threads); {
	case o.repairsNothing():
		return nil
	case o.IndelRate != nil:
		return l.Assume(t, stretches, *o.IndelRate)
	default:
		return l.Detect(t, stretches)
	}
}

// A repaired is a record edited so that its genes are open reading frames.
type repaired struct {
	record
	reader *repair.Reader // that chose the edits; nil if they are of an earlier record
	edits  *repair.Edits
}

// repair edits the record, unless that reader has done so. Its RNA genes are found already, and stay as they are.
func (r *record) repair(t parallel.Threads, reader *repair.Reader, o *Options) {
	if r.repaired == nil {
		r.repaired = new(repaired)
	}
	edited := r.repaired
	if edited.reader == reader {
		return
	}
	var spared []feature.Part
	for i := range r.rna {
		if r.rna[i].Probability >= DefaultMinProbability {
			spared = append(spared, r.rna[i].Extent())
		}
	}
	edits := reader.Read(t, &r.layout, spared)
	edited.reader, edited.edits, edited.Circular = reader, edits, r.Circular
	edited.Bases, edited.Masks, edited.rna = edits.Apply(edited.Bases[:0], r.Bases), edits.MoveParts(r.Masks), edits.MoveFeatures(r.rna)
	edited.layout.Reset(edited.Bases, edited.Circular, o.Closed, edited.Masks...)
}

// release frees the work that has been done on a record.
func (r *record) release() {
	r.layout.Release()
	if r.repaired != nil {
		r.repaired.layout.Release() // an assembly's sample may still point to it
		r.repaired = nil
	}
}

// callThroughErrors is call for a record that may be noisy: it calls the repaired record, and places the features on the real one.
func (c *Caller) callThroughErrors(r *record, trnas rareTRNAs, explain bool) Explanation {
	o := &c.options
	if o.repairsNothing() || c.fixed != nil && !c.fixed.Stages.Repair {
		return c.call(r, trnas, explain)
	}
	var reader *repair.Reader
	var plain *Explanation
	if o.Noise != nil {
		reader = o.Noise.reader
	} else {
		if o.IndelRate == nil {
			found := c.call(r, trnas, explain)
			if plain = &found; !repair.WorthTesting(found.Genes, len(r.Bases)) {
				return found
			}
		}
		if c.learner == nil {
			c.learner = o.newLearner()
		}
		reader = o.learnErrors(c.learner, orf.Pick(nil, &r.layout))
	}
	if reader == nil && plain != nil {
		return *plain
	} else if reader == nil {
		return c.call(r, trnas, explain)
	}

	r.repair(parallel.Threads(o.Threads), reader, o)
	found, edits := c.call(&r.repaired.record, trnas, explain), r.repaired.edits
	code, _ := codon.Table(found.Table) // the finder has just used it
	found.Insertions, found.Deletions = reader.Insertions, reader.Deletions
	found.Genes = edits.Restore(found.Genes, r.Bases, code, o.MinProbability)
	reader.DoubtStarts(found.Genes)
	found.Candidates = edits.Restore(found.Candidates, r.Bases, code, 0)
	for i, span := range found.BestParse {
		found.BestParse[i] = edits.RestoreSpan(span)
	}
	return found
}
