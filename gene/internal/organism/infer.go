package organism

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
	"genewren/hmm/lattice"
)

// A linked is the lattice of a stretch's candidates, numbered like its starts.
type linked struct {
	lattice.Lattice
	segments   []lattice.Segment
	posteriors []float64
}

var lattices parallel.Pool[linked]

// link takes the starts of a range of orfs.
func (w *linked) link(s *orf.Stretch, orfs []orf.ORF) {
	w.segments = w.segments[:0]
	if len(orfs) > 0 {
		w.segments = num.Resize(w.segments, int(orfs[len(orfs)-1].Last-orfs[0].First))
	}
	for i := range orfs {
		o := &orfs[i]
		for j := o.First; j < o.Last; j++ {
			segment := &w.segments[j-orfs[0].First]
			segment.Begin, segment.End = s.Place(o, s.Starts[j].At)
			segment.Class, segment.Weight = o.Strand, s.Starts[j].Weight
		}
	}
	w.posteriors = num.Resize(w.posteriors, len(w.segments))
	w.Link(w.segments)
}

// Weigh scores the candidates of a screened stretch.
func (b Blend) Weigh(t parallel.Threads, s *orf.Stretch, sc *orf.Screener) {
	type work struct {
		b  Blend
		s  *orf.Stretch
		sc *orf.Screener
	}
	parallel.RangesOf(t, len(s.ORFs), orf.ORFsPerJob, work{b, s, sc}, func(w work, from, to int) {
		w.b.scoreCoding(w.s, w.s.ORFs[from:to])
		w.b.weigh(w.s, w.s.ORFs[from:to], w.sc)
	})
}

// A chromosome is parsed in blocks, so that its lattice stays in the cache. Each takes in the
// candidates around it, as far as several genes, beyond which no choice has a measurable effect.
const (
	blockORFs   = 1024
	blockMargin = 8000 // bases
)

// Infer sets the posteriors of a weighed stretch.
func (b Blend) Infer(t parallel.Threads, s *orf.Stretch) {
	if len(s.ORFs) <= blockORFs {
		infer(s, s.ORFs, s.ORFs, &b[0].gaps, nil)
		return
	}
	// reach[i] holds the least left end of the orfs from i on, and the greatest right end of those up to i.
	reach := make([]struct{ left, right int32 }, len(s.ORFs))
	for i := range reach {
		reach[i].left, reach[i].right = s.Place(&s.ORFs[i], s.Starts[s.ORFs[i].Last-1].At)
		reach[i].right = max(reach[i].right, reach[max(0, i-1)].right)
	}
	for i := len(reach) - 2; i >= 0; i-- {
		reach[i].left = min(reach[i].left, reach[i+1].left)
	}
	t.Ranges(len(s.ORFs), blockORFs, func(from, to int) {
		first, last := from, to
		for first > 0 && reach[first-1].right > reach[from].left-blockMargin {
			first--
		}
		for last < len(reach) && reach[last].left < reach[to-1].right+blockMargin {
			last++
		}
		infer(s, s.ORFs[first:last], s.ORFs[from:to], &b[0].gaps, nil)
	})
}

// A Parse describes the whole lattice of a stretch. Its log-odds are against "no genes".
type Parse struct {
	Best                       []int // the Viterbi path, as indices of starts
	Forward, Backward, Viterbi float64
}

// Parse runs all three algorithms over a weighed stretch, and leaves it as it is.
func (b Blend) Parse(s *orf.Stretch) (p Parse) {
	var w linked
	w.link(s, s.ORFs)
	p.Forward, p.Backward = w.Posteriors(&b[0].gaps, w.posteriors, nil)
	p.Best, p.Viterbi = w.Viterbi(&b[0].gaps)
	return p
}

// infer sets the posteriors of some orfs and their starts from the lattice of
// a range around them, and returns its log-odds against "no genes".
func infer(s *orf.Stretch, around, orfs []orf.ORF, gaps *lattice.Gaps, counts *lattice.GapCounts) (logOdds float64) {
	if len(orfs) == 0 {
		return 0
	}
	w := lattices.Get()
	defer lattices.Put(w)
	w.link(s, around)
	logOdds, _ = w.Posteriors(gaps, w.posteriors, counts)
	for i := range orfs {
		o := &orfs[i]
		starts, posteriors := s.StartsOf(o), w.posteriors[o.First-around[0].First:o.Last-around[0].First]
		total, best := 0.0, 0
		for j, p := range posteriors {
			if total += p; p > posteriors[best] {
				best = j
			}
		}
		scale := 1 / (total + 1e-100)
		for j, p := range posteriors {
			starts[j].Share, starts[j].Probability = float32(p*scale), 0
		}
		const certain = 1e-8
		o.Judged = orf.Unjudged
		o.Best, o.Posterior, o.LogOdds, o.Probability = o.First+int32(best), float32(total), num.Ln(float32((total+certain)/(1+certain-total))), 0
	}
	return logOdds
}
