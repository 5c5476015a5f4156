package gene

import (
	"genewren/gene/internal/kernel"
	"genewren/hmm/lattice"
)

// A blend is one organism, or several with shares that sum to 1, the largest first.
type blend []blendPart

type blendPart struct {
	*scorer
	share float32
}

// scoreCoding sets the organisms' coding score of every start of orfs.
func (b blend) scoreCoding(s *stretch, orfs []orf) {
	for i := range orfs {
		o := &orfs[i]
		strand, starts := &s.strands[o.strand], s.startsOf(o)
		scored, own := o.stop, float32(0)
		for j := range starts {
			triplets := strand.between(starts[j].at, scored)
			for _, part := range b {
				own += float32(scoreCodons(&part.Coding, triplets)) * part.share * (1.0 / scoreScale)
			}
			starts[j].own, scored = own, starts[j].at+1
		}
	}
}

// weigh scores the start signals of orfs and sums all terms into weights. Coding scores must be set.
func (b blend) weigh(s *stretch, orfs []orf, sc *screener) {
	w := &sc.weights
	for i := range orfs {
		o := &orfs[i]
		strand, starts := &s.strands[o.strand], s.startsOf(o)
		var noStop, stop float32
		for _, part := range b {
			noStop += part.share * part.background.noStop
			if !o.open {
				stop += part.share * part.stop[strand.at(o.stop)]
			}
		}
		genericNoStop := sc.backgrounds[o.bin].noStop
		for j := range starts {
			st := &starts[j]
			if !st.open {
				b.scoreStart(strand, st, o.stop)
			}
			codons := float32(o.stop-st.at) * (1.0 / 3)
			own := w.Coding*st.own + noStop*codons
			foreign := larger(w.Coding*st.generic+w.Generic, w.Coding*st.peptide+w.Peptide) + genericNoStop*codons
			st.coding = larger(own, foreign) + ln(1+exp(smaller(own-foreign, foreign-own)))
			st.weight = st.coding + b[0].length.weight(codons, st.open, o.open) + stop + st.startCodon + w.Upstream*st.upstream + w.Early*st.early
		}
	}
}

func (b blend) scoreStart(strand *strand, st *start, stop int32) {
	var byLane kernel.Vector
	var upstream, startCodon, early float32
	kind := startKind(strand.at(st.at))
	triplets := strand.between(st.at+3, min(stop, st.at+3+3*int32(len(earlyZone))))
	for _, part := range b {
		upstream += part.share * part.signals.odds(&byLane, strand, st)
		startCodon += part.share * part.signals.startCodon[st.context][kind]
		early += part.share * part.scoreEarly(triplets)
	}
	st.upstream, st.startCodon, st.early = ln(upstream), startCodon, early
}

// scoreEarly sums over the codons after a start, of which only a partial gene can have fewer than earlyZone lists.
func (s *scorer) scoreEarly(triplets []uint8) (score float32) {
	if len(triplets) < 3*len(earlyZone) {
		return s.scoreEarlyPlain(triplets)
	}
	t := (*[3 * len(earlyZone)]uint8)(triplets)
	three := func(zone *[64]float32, i int) float32 { return zone[t[i]%64] + zone[t[i+3]%64] + zone[t[i+6]%64] }
	second, third, last := &s.early[1], &s.early[2], &s.early[3]
	return s.early[0][t[0]%64] + three(second, 3) + (three(third, 12) + three(third, 21)) +
		(three(last, 30) + three(last, 39) + (three(last, 48) + three(last, 57)) + (last[t[66]%64] + last[t[69]%64]))
}

func (s *scorer) scoreEarlyPlain(triplets []uint8) (score float32) {
	for i := 0; 3*i < len(triplets); i++ {
		score += s.early[earlyZone[i]][triplets[3*i]%64]
	}
	return score
}

// link makes the workspace's lattice that of the stretch.
func (w *workspace) link(s *stretch) {
	w.segments, w.posteriors = resize(w.segments, len(s.starts)), resize(w.posteriors, len(s.starts))
	for i := range s.orfs {
		o := &s.orfs[i]
		for j := o.first; j < o.last; j++ {
			left, right := s.place(o, s.starts[j].at)
			w.segments[j] = lattice.Segment{Begin: left, End: right, Class: o.strand, Weight: s.starts[j].weight}
		}
	}
	w.lattice.Link(w.segments)
}

// infer sets the posterior of every start and orf, and returns the log-odds against "no genes".
func (c crew) infer(s *stretch, gaps *lattice.Gaps, counts *lattice.GapCounts) (forward, backward float64) {
	w := c[0]
	w.lattice.Concurrent = len(c) > 1 && len(s.orfs) > orfsPerJob
	w.link(s)
	forward, backward = w.lattice.Posteriors(gaps, w.posteriors, counts)
	for i := range s.orfs {
		o := &s.orfs[i]
		total := 0.0
		o.best = o.first
		for j := o.first; j < o.last; j++ {
			total += w.posteriors[j]
			if w.posteriors[j] > w.posteriors[o.best] {
				o.best = j
			}
		}
		for j := o.first; j < o.last; j++ {
			s.starts[j].share, s.starts[j].probability = float32(w.posteriors[j]/(total+1e-100)), 0
		}
		const certain = 1e-8
		o.posterior, o.logOdds, o.probability = float32(total), ln(float32((total+certain)/(1+certain-total))), 0
	}
	return forward, backward
}
