// Package finder chooses or trains a model for some records, and finds their protein genes with it.
package finder

import (
	"slices"

	"genewren/feature"
	"genewren/gene/internal/judge"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// A Finder is a model made ready to call genes.
type Finder struct {
	judge.Judge
}

// find sets the probabilities in a stretch, screening it if that is not yet done for this finder. It
// judges the starts of the orfs that reach floor, and returns the log-odds against "no genes".
func (f *Finder) find(t parallel.Threads, s *orf.Stretch, floor float32) (forward, backward float64) {
	f.Screen(t, s)
	forward, backward = f.Blend.Parse(t, s, f.Screener)
	f.Assess(t, s, floor)
	judge.CapShadows(s)
	return forward, backward
}

// Call returns the protein genes of a record, in order.
func (f *Finder) Call(t parallel.Threads, l *orf.Layout, minProbability float64) []feature.Feature {
	t.Each(len(l.Stretches), func(t parallel.Threads, i int) { f.find(t, &l.Stretches[i], float32(minProbability)*0.99) })
	return l.Genes(minProbability)
}

// Weighed is what a finder chose the genes of a record from, as gene.Explanation describes it.
type Weighed struct {
	Candidates                 []feature.Feature
	BestParse                  []feature.Span
	Forward, Backward, Viterbi float64
}

// Explain is Call with everything that was weighed.
func (f *Finder) Explain(t parallel.Threads, l *orf.Layout, minProbability float64) (genes []feature.Feature, e Weighed) {
	for i := range l.Stretches {
		s := &l.Stretches[i]
		forward, backward := f.find(t, s, 0)
		parse, viterbi := f.Blend.BestParse(s)
		e.Forward, e.Backward, e.Viterbi = e.Forward+forward, e.Backward+backward, e.Viterbi+viterbi
		slices.Sort(parse)
		for j := range s.ORFs {
			o := &s.ORFs[j]
			for k := o.First; k < o.Last; k++ {
				if o.Probability > 0 && s.Starts[k].Probability > 0 {
					e.Candidates = l.AppendGene(e.Candidates, s, o, &s.Starts[k])
				}
				if _, onPath := slices.BinarySearch(parse, int(k)); onPath {
					for _, g := range l.AppendGene(nil, s, o, &s.Starts[k]) {
						e.BestParse = append(e.BestParse, g.Span)
					}
				}
			}
		}
	}
	orf.SortGenes(e.Candidates)
	slices.SortFunc(e.BestParse, orf.CompareSpans)
	return l.Genes(minProbability), e
}
