package gene

import "cmp"

// A window is a private copy of some orfs of a stretch, which training prunes as it goes.
type window struct {
	stretch
	from, to int32 // on strand 0
}

// A sample is the part of the input that training looks at.
type sample struct {
	windows []window
	bases   int
}

// take adds an evenly spread share of a screened stretch.
func (sm *sample) take(l *layout, s *stretch, share float32) {
	const windowORFs = 256
	from, to := 0, len(s.orfs)
	for from < to && !l.owns(s, &s.orfs[from]) {
		from++
	}
	for from < to && !l.owns(s, &s.orfs[to-1]) {
		to--
	}
	if from == to {
		sm.bases += min(len(s.bases), l.length)
	}
	for due := float32(1); from < to; from += windowORFs {
		if due >= 1 {
			sm.addWindow(s, from, min(to, from+windowORFs))
			due--
		}
		due += share
	}
}

func (sm *sample) addWindow(s *stretch, from, to int) {
	w := window{stretch: *s, to: s.length()}
	stopAt := func(o *orf) int32 {
		if o.strand == 0 {
			return o.stop
		}
		return s.length() - o.stop
	}
	if from > 0 {
		w.from = stopAt(&s.orfs[from])
	}
	if to < len(s.orfs) {
		w.to = stopAt(&s.orfs[to])
	}
	sm.bases += int(w.to - w.from)

	first := s.orfs[from].first
	w.orfs = append([]orf(nil), s.orfs[from:to]...)
	w.starts = append([]start(nil), s.starts[first:s.orfs[to-1].last]...)
	// Sequence beyond the outer genes may belong to genes of the next windows.
	left, right := s.length(), int32(0)
	for i := range w.orfs {
		o := &w.orfs[i]
		o.first, o.last, o.best = o.first-first, o.last-first, o.best-first
		if o.roughMargin > inRoughParse {
			geneLeft, geneRight := w.place(o, w.starts[o.best].at)
			left, right = min(left, geneLeft), max(right, geneRight)
		}
	}
	if from > 0 {
		w.from = left
	}
	if to < len(s.orfs) {
		w.to = right
	}
	sm.windows = append(sm.windows, w)
}

// dropUnlikely removes the starts, and so the orfs, with a posterior under floor.
func (s *stretch) dropUnlikely(floor float32) {
	orfs, starts := s.orfs[:0], s.starts[:0]
	for _, o := range s.orfs {
		first := int32(len(starts))
		for j := o.first; j < o.last; j++ {
			if o.posterior*s.starts[j].share >= floor {
				if j == o.best {
					o.best = int32(len(starts))
				}
				starts = append(starts, s.starts[j])
			}
		}
		if o.first, o.last = first, int32(len(starts)); o.first < o.last {
			orfs = append(orfs, o)
		}
	}
	s.orfs, s.starts = orfs, starts
}

// train runs Baum-Welch from prior, which also supplies the pseudocounts. Codon
// tables settle in the first rounds; the start signals take longer.
func (sm *sample) train(c crew, sc *screener, prior *organism, t Training) *organism {
	const basesPerJob, mostJobs = 200_000, 16
	jobs := make([]counts, min(1+sm.bases/basesPerJob, mostJobs))
	learned := *prior
	for round := range cmp.Or(t.Rounds, trainingRounds) {
		b := blend{{sc.newScorer(&learned), 1}}
		c.each(len(jobs), func(c crew, job int) {
			seen := &jobs[job]
			*seen = counts{gaps: b[0].gaps.NewCounts()}
			for i := job; i < len(sm.windows); i += len(jobs) {
				w := &sm.windows[i]
				if round <= codingRounds {
					b.scoreCoding(&w.stretch, w.orfs)
				}
				b.weigh(&w.stretch, w.orfs, sc)
				logOdds, _ := c.infer(&w.stretch, &b[0].gaps, seen.gaps)
				seen.logOdds += logOdds
				if round < codingRounds {
					seen.countCoding(w)
				}
				seen.countStarts(w, &b[0].signals)
				w.dropUnlikely(trainingFloor)
			}
		})
		for job := 1; job < len(jobs); job++ {
			jobs[0].add(&jobs[job])
		}
		if t.Report != nil {
			t.Report(round, jobs[0].logOdds)
		}
		if round < codingRounds {
			jobs[0].estimateCoding(&learned, prior, sc.code)
		}
		jobs[0].estimateStarts(&learned, prior)
	}
	sm.learnContrast(&learned.Contrast)
	return &learned
}
