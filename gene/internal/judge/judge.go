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
// Early in fitting both are nil, and have no say.
type Networks struct {
	Start, Gene *network.Network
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
	likely []placedGene
	rivals []*orf.Start
	input  Judged
}

var idleBuffers parallel.Pool[buffers]

// Assess sets the probability of each orf of a parsed stretch, and of the starts of those that reach floor.
func (j *Judge) Assess(t parallel.Threads, s *orf.Stretch, floor float32) {
	shared := idleBuffers.Get()
	defer idleBuffers.Put(shared)
	m := j.NewMeasurer(s, shared.likely)
	shared.likely = m.likely
	t.Ranges(len(s.ORFs), orf.ORFsPerJob, func(from, to int) {
		b := idleBuffers.Get()
		defer idleBuffers.Put(b)
		m.judgeGenes(b, from, to, floor)
	})
}

// Visit calls see for each orf in a range that the lattice has not ruled out.
func (m *Measurer) Visit(from, to int, see func(o *orf.ORF, around *Surroundings, overlapped int32)) {
	near, _ := slices.BinarySearchFunc(m.likely, int32(from), func(g placedGene, orf int32) int { return cmp.Compare(g.orf, orf) })
	for i := from; i < to; i++ {
		for near < len(m.likely) && int(m.likely[near].orf) < i {
			near++
		}
		if o := &m.S.ORFs[i]; o.LogOdds > m.Pruning.JudgeFloor {
			around, overlapped := m.surround(i, near)
			see(o, &around, overlapped)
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

// judgeGenes sets the probability of the orfs in a range, and of the starts of those that reach floor.
func (m *Measurer) judgeGenes(b *buffers, from, to int, floor float32) {
	m.Visit(from, to, func(o *orf.ORF, around *Surroundings, overlapped int32) {
		o.Probability = o.Posterior
		if m.Networks.Gene != nil {
			input := m.MeasureGene(&b.input, o, around, overlapped)
			o.Probability = num.Sigmoid(m.Networks.Gene.Score(&input))
		}
		if o.Probability >= floor {
			m.judgeStarts(b, o, around)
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
