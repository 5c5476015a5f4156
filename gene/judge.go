package gene

import (
	"cmp"
	"slices"

	"genewren/gene/internal/network"
)

// judges turn the lattice's posteriors, which are overconfident and know only
// the generative terms, into probabilities fitted to annotated genomes.
// Early in fitting both are nil, and have no say.
type judges struct {
	start, gene *network.Network
}

// judgingBuffers is a workspace's share of this file.
type judgingBuffers struct {
	likely []placedGene
	rivals []*start
	input  judged
}

// visit calls see for each orf in a range that the lattice has not ruled out.
func (m *measurer) visit(from, to int, see func(o *orf, around *surroundings, overlapped int32)) {
	near, _ := slices.BinarySearchFunc(m.likely, int32(from), func(g placedGene, orf int32) int { return cmp.Compare(g.orf, orf) })
	for i := from; i < to; i++ {
		for near < len(m.likely) && int(m.likely[near].orf) < i {
			near++
		}
		if o := &m.s.orfs[i]; o.logOdds > leastJudgedLogOdds {
			around, overlapped := m.surround(i, near)
			see(o, &around, overlapped)
		}
	}
}

// rivalsOf lists the starts of an orf that the lattice has not ruled out.
func (b *judgingBuffers) rivalsOf(s *stretch, o *orf) []*start {
	b.rivals = b.rivals[:0]
	for j := o.first; j < o.last; j++ {
		if s.starts[j].share > leastJudgedShare {
			b.rivals = append(b.rivals, &s.starts[j])
		}
	}
	return b.rivals
}

// judge sets the probability of the orfs in a range, and of the starts of those that reach floor.
func (m *measurer) judge(b *judgingBuffers, from, to int, floor float32) {
	m.visit(from, to, func(o *orf, around *surroundings, overlapped int32) {
		o.probability = o.posterior
		if m.judges.gene != nil {
			input := m.measureGene(&b.input, o, around, overlapped)
			o.probability = sigmoid(m.judges.gene.Score(&input))
		}
		if o.probability >= floor {
			m.judgeStarts(b, o, around)
		}
	})
}

func (m *measurer) judgeStarts(b *judgingBuffers, o *orf, around *surroundings) {
	rivals := b.rivalsOf(m.s, o)
	if len(rivals) == 1 {
		rivals[0].probability = 1
		return
	}
	// The network makes up for what an organism has not learned itself.
	var highest, total, learned float32
	w := &m.weights
	if m.trained {
		learned = m.blend[0].Genes / (m.blend[0].Genes + voteGenes)
	}
	for i, st := range rivals {
		input := m.measureStart(&b.input, o, rivals, i, around)
		st.probability = (1-learned*(1-w.LatticeVote))*ln(st.share) + learned*w.ContrastVote*st.contrast
		if m.judges.start != nil {
			st.probability += (1 - learned*(1-w.NetworkVote)) * m.judges.start.Score(&input)
		}
		if i == 0 || st.probability > highest {
			highest = st.probability
		}
	}
	for _, st := range rivals {
		st.probability = exp(st.probability - highest)
		total += st.probability
	}
	for _, st := range rivals {
		st.probability /= total
	}
}
