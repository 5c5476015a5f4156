// Package finder chooses or trains a model for some records, and finds their protein genes with it.
package finder

import (
	"slices"

	"genewren/feature"
	"genewren/gene/internal/family"
	"genewren/gene/internal/judge"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// A Finder is a model made ready to call genes.
type Finder struct {
	judge.Judge
	Stages           Stages
	TableProbability float32
}

// Find sets the probabilities in a stretch, screening it if that is not yet done for this finder. It
// judges the starts of the orfs that reach floor.
func (f *Finder) Find(t parallel.Threads, s *orf.Stretch, floor float32) {
	f.Screen(t, s)
	f.Blend.Weigh(t, s, f.Screener)
	s.YieldToRNA()
	f.Blend.Infer(t, s)
	f.Assess(t, s, min(floor, judge.LeastCalled))
}

// settle follows Find: the families have their say, and calls that exclude each other give way.
func (f *Finder) settle(t parallel.Threads, s *orf.Stretch, floor float32, recodings family.Recodings) {
	families := family.Stage{Judge: &f.Judge, Recodings: recodings}
	if f.Stages.Families {
		families.Library = family.Builtin()
		families.Correct(t, s)
	}
	judge.CapShadows(s)
	if !f.NestedCalls {
		judge.CapNested(s)
	}
	f.JudgeBroken(t, s, min(floor, judge.LeastCalled))
	if f.Stages.Families {
		families.CorrectBroken(t, s)
	}
	judge.TemperBroken(s)
}

// A Request says what to return for a record.
type Request struct {
	family.Recodings
	MinProbability float64
	Spare          int  // room to leave in the list of genes
	Candidates     bool // those that reach leastCandidate
	Everything     bool // every candidate, the best parse and the log-odds
}

// leastCandidate is the probability of a candidate that is worth drawing.
const leastCandidate = 1e-3

// Found is what a finder makes of a record, as gene.Explanation describes it.
type Found struct {
	Genes, Candidates          []feature.Feature
	BestParse                  []feature.Span
	Forward, Backward, Viterbi float64
}

// Call returns the protein genes of a record, in order.
func (f *Finder) Call(t parallel.Threads, l *orf.Layout, r Request) (found Found) {
	floor, least := float32(r.MinProbability)*0.99, float32(0)
	if r.Everything {
		floor = 0
		for i := range l.Stretches {
			found.addParse(l, &l.Stretches[i], f, t)
			f.settle(t, &l.Stretches[i], floor, r.Recodings)
		}
		slices.SortFunc(found.BestParse, orf.CompareSpans)
	} else {
		if r.Candidates {
			floor, least = min(floor, leastCandidate), leastCandidate
		}
		if len(l.Stretches) == 1 {
			f.Find(t, &l.Stretches[0], floor)
			f.settle(t, &l.Stretches[0], floor, r.Recodings)
		} else {
			f.findEach(t, l, floor, r.Recodings)
		}
	}
	found.Genes = l.Genes(r.MinProbability, r.Spare)
	if r.Candidates || r.Everything {
		found.Candidates = l.Candidates(least)
	}
	return found
}

func (f *Finder) findEach(t parallel.Threads, l *orf.Layout, floor float32, recodings family.Recodings) {
	t.BySize(len(l.Stretches), func(i int) int { return len(l.Stretches[i].Bases) }, func(t parallel.Threads, i int) {
		f.Find(t, &l.Stretches[i], floor)
		f.settle(t, &l.Stretches[i], floor, recodings)
	})
}

// addParse judges every start of a stretch, and adds its Viterbi path and its log-odds.
func (found *Found) addParse(l *orf.Layout, s *orf.Stretch, f *Finder, t parallel.Threads) {
	f.Find(t, s, 0)
	whole := f.Blend.Parse(s)
	parse := whole.Best
	found.Forward, found.Backward, found.Viterbi = found.Forward+whole.Forward, found.Backward+whole.Backward, found.Viterbi+whole.Viterbi
	slices.Sort(parse)
	for j := range s.ORFs {
		o := &s.ORFs[j]
		for ; len(parse) > 0 && parse[0] < int(o.Last); parse = parse[1:] {
			for _, g := range l.AppendGene(nil, s, o, &s.Starts[parse[0]]) {
				found.BestParse = append(found.BestParse, g.Span)
			}
		}
	}
}
