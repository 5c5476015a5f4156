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

func (w *linked) link(t parallel.Threads, s *orf.Stretch) {
	w.Concurrent = t > 1 && len(s.ORFs) > orf.ORFsPerJob
	w.segments, w.posteriors = num.Resize(w.segments, len(s.Starts)), num.Resize(w.posteriors, len(s.Starts))
	for i := range s.ORFs {
		o := &s.ORFs[i]
		for j := o.First; j < o.Last; j++ {
			left, right := s.Place(o, s.Starts[j].At)
			w.segments[j] = lattice.Segment{Begin: left, End: right, Class: o.Strand, Weight: s.Starts[j].Weight}
		}
	}
	w.Link(w.segments)
}

// Parse weighs the candidates of a screened stretch and sets their posteriors.
// It returns the log-odds against "no genes".
func (b Blend) Parse(t parallel.Threads, s *orf.Stretch, sc *orf.Screener) (forward, backward float64) {
	t.Ranges(len(s.ORFs), orf.ORFsPerJob, func(from, to int) {
		b.scoreCoding(s, s.ORFs[from:to])
		b.weigh(s, s.ORFs[from:to], sc)
	})
	return infer(t, s, &b[0].gaps, nil)
}

// BestParse returns the Viterbi path through a parsed stretch, as indices of its starts, and the path's log-odds.
func (b Blend) BestParse(s *orf.Stretch) (starts []int, logOdds float64) {
	w := lattices.Get()
	defer lattices.Put(w)
	w.link(1, s)
	return w.Viterbi(&b[0].gaps)
}

// infer sets the posterior of every start and orf, and returns the log-odds against "no genes".
func infer(t parallel.Threads, s *orf.Stretch, gaps *lattice.Gaps, counts *lattice.GapCounts) (forward, backward float64) {
	w := lattices.Get()
	defer lattices.Put(w)
	w.link(t, s)
	forward, backward = w.Posteriors(gaps, w.posteriors, counts)
	for i := range s.ORFs {
		o := &s.ORFs[i]
		total := 0.0
		o.Best = o.First
		for j := o.First; j < o.Last; j++ {
			total += w.posteriors[j]
			if w.posteriors[j] > w.posteriors[o.Best] {
				o.Best = j
			}
		}
		for j := o.First; j < o.Last; j++ {
			s.Starts[j].Share, s.Starts[j].Probability = float32(w.posteriors[j]/(total+1e-100)), 0
		}
		const certain = 1e-8
		o.Posterior, o.LogOdds, o.Probability = float32(total), num.Ln(float32((total+certain)/(1+certain-total))), 0
	}
	return forward, backward
}
