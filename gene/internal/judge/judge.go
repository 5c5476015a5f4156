// Package judge turns the lattice's posteriors into calibrated probabilities.
package judge

import (
	"cmp"
	"slices"

	"genewren/gene/internal/network"
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/organism"
	"genewren/gene/internal/parallel"
)

// Networks turn the lattice's posteriors, which are overconfident and know only
// the generative terms, into probabilities fitted to annotated genomes.
// Early in fitting some are nil, and have no say.
type Networks struct {
	Start, Gene *network.Network
	Review      *network.Network // corrects Gene where that is in doubt
	Broken      *network.Network
}

// A Judge is all that gives the candidates of a parsed stretch their probabilities.
type Judge struct {
	*orf.Screener
	Seeds    *organism.SeedMotifs
	Blend    organism.Blend
	Trained  bool // the blend was learned from the input
	Networks Networks
}

// buffers are what one job reuses.
type buffers struct {
	rivals []*orf.Start
	input  Judged
}

// An assessment is the state that the jobs on one stretch share.
type assessment struct {
	Measurer
	floor float32
	calls []Call
}

var (
	idleBuffers     parallel.Pool[buffers]
	idleAssessments parallel.Pool[assessment]
)

// Assess sets the probability of each orf of a parsed stretch, and of the starts of those that reach floor.
func (j *Judge) Assess(t parallel.Threads, s *orf.Stretch, floor float32) {
	if len(s.ORFs) == 0 {
		return
	}
	a := idleAssessments.Get()
	a.Measurer, a.floor = j.NewMeasurer(s, a.likely), floor
	parallel.RangesOf(t, len(s.ORFs), orf.ORFsPerJob, a, func(a *assessment, from, to int) {
		b := idleBuffers.Get()
		a.JudgeGenes(&b.input, from, to)
		idleBuffers.Put(b)
	})
	parallel.RangesOf(t, len(s.ORFs), orf.ORFsPerJob, a, func(a *assessment, from, to int) {
		b := idleBuffers.Get()
		a.conclude(b, from, to, a.floor)
		idleBuffers.Put(b)
	})
	a.Judge, a.S = nil, nil
	idleAssessments.Put(a)
}

// Visit calls see for each orf in a range that the lattice has not ruled out.
func (m *Measurer) Visit(from, to int, see func(o *orf.ORF, around Surroundings)) {
	near, _ := slices.BinarySearchFunc(m.likely, int32(from), func(g placedGene, orf int32) int { return cmp.Compare(g.orf, orf) })
	for i := from; i < to; i++ {
		for near < len(m.likely) && int(m.likely[near].orf) < i {
			near++
		}
		if o := &m.S.ORFs[i]; o.LogOdds > m.Pruning.JudgeFloor {
			see(o, m.surround(i, near))
		}
	}
}

// RivalsOf appends the starts of an orf that the lattice has not ruled out.
func (m *Measurer) RivalsOf(rivals []*orf.Start, o *orf.ORF) []*orf.Start {
	s := m.S
	for j := o.First; j < o.Last; j++ {
		if s.Starts[j].Share > m.Pruning.RivalShare {
			rivals = append(rivals, &s.Starts[j])
		}
	}
	return rivals
}

// certainLogOdds is that of a certain orf: annotations lack about 1 in 2,000 of them.
const certainLogOdds = 7.6

// IsCertain reports whether an orf is so plainly a gene that a judge could add nothing.
func (m *Measurer) IsCertain(o *orf.ORF) bool {
	st := &m.S.Starts[o.Best]
	return m.Pruning.Certain > 0 && st.Weight >= m.Pruning.Certain && IsSure(o, st)
}

// JudgeGenes sets the first judge's log-odds of the orfs in a range.
func (m *Measurer) JudgeGenes(room *Judged, from, to int) {
	m.Visit(from, to, func(o *orf.ORF, around Surroundings) {
		if o.Judged = o.LogOdds; m.IsCertain(o) {
			st := &m.S.Starts[o.Best]
			o.Judged, st.Contrast = certainLogOdds, m.Blend.ScoreContrast(&m.S.Strands[o.Strand], st)
		} else if m.Networks.Gene != nil {
			input := m.MeasureGene(room, o, &around)
			o.Judged = m.Networks.Gene.Score(&input)
		}
	})
}

// conclude sets the probability of the orfs in a range, and of the starts of those that reach floor.
func (m *Measurer) conclude(b *buffers, from, to int, floor float32) {
	m.Visit(from, to, func(o *orf.ORF, around Surroundings) {
		logOdds := o.Judged
		if m.Networks.Review != nil && InDoubt(o) {
			input := m.MeasureReview(&b.input, o, &around)
			logOdds += m.Networks.Review.Score(&input)
		}
		if o.Probability = num.Sigmoid(logOdds); o.Probability >= floor {
			m.judgeStarts(b, o, &around)
		}
	})
}

func (m *Measurer) judgeStarts(b *buffers, o *orf.ORF, around *Surroundings) {
	b.rivals = m.RivalsOf(b.rivals[:0], o)
	rivals := b.rivals
	if len(rivals) == 1 {
		rivals[0].Probability = 1
		return
	}
	// The network makes up for what an organism has not learned itself.
	var highest, total, learned float32
	w := &m.Weights
	if m.Trained {
		learned = m.Blend[0].Genes / (m.Blend[0].Genes + m.VoteGenes)
	}
	for i, st := range rivals {
		input := m.MeasureStart(&b.input, o, rivals, i, around)
		st.Probability = (1-learned*(1-w.LatticeVote))*num.Ln(st.Share) + learned*w.ContrastVote*st.Contrast
		if m.Networks.Start != nil {
			st.Probability += (1 - learned*(1-w.NetworkVote)) * m.Networks.Start.Score(&input)
		}
		if i == 0 || st.Probability > highest {
			highest = st.Probability
		}
	}
	for _, st := range rivals {
		st.Probability = num.Exp(st.Probability - highest)
		total += st.Probability
	}
	for _, st := range rivals {
		st.Probability /= total
	}
}
