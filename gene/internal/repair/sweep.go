package repair

// A pair holds a value for a gene on strand 0 and for one on strand 1.
type pair = [2]float32

// A cell holds the weights at one boundary between bases. Both strands are laid out along strand 0.
type cell struct {
	codon               pair    // of the next three bases
	deletion, insertion float32 // that the next two, or four, bases are a codon
	open, close         pair    // that a gene has its left, or its right, end here
}

// entry returns the weight that a gene of a strand has its 5' end at the cell.
func (c *cell) entry(strand int) *float32 {
	if strand == 0 {
		return &c.open[0]
	}
	return &c.close[1]
}

// sums are over the paths that reach a boundary inside a gene, from one side.
type sums struct {
	arrived pair // by a codon
	leaving pair // those, and the paths whose gene has its end here
}

// A node joins the forward and the backward algorithm at one boundary.
type node struct{ left, right sums }

// lanes are the two strands of the forward algorithm, then those of the backward one.
type lanes = [4]float32

const (
	block   = 64 // boundaries between scalings; float32 holds all that they can gain
	history = 32 // boundaries that a junction can reach over
	reach   = 4  // of a codon, at most
)

// A junction weighs a near neighbour on the same strand. It adds to the weight, 1, of any other.
type junction struct {
	four, one     lanes // for a start that shares four bases, or one, with the stop
	operon, decay lanes // for a near start, and its fall with each base
	delay         int   // boundaries from a stop to the entry of a gene that shares four bases with it
}

// A sweep runs the forward algorithm from the left and the backward one from the right at once.
type sweep struct {
	leaving [reach]lanes // at the last boundaries, the latest first
	exits   [3]lanes     // likewise
	ended   lanes        // all exits so far
	near    lanes        // the same, decaying
	delayed [history]lanes
	junction
}

// advanceGo scales the state and takes it over one block from each side, from boundary from. Cells begin reach before nodes.
func (s *sweep) advanceGo(cells []cell, nodes []node, from int, scale *lanes) {
	var ended [block + 1]lanes
	for lane, by := range scale {
		for i := range s.leaving {
			s.leaving[i][lane] *= by
		}
		for i := range s.exits {
			s.exits[i][lane] *= by
		}
		for i := range s.delayed {
			s.delayed[i][lane] *= by
		}
		s.near[lane] *= by
		ended[0][lane] = s.ended[lane] * by
	}
	for step := range block {
		i, j := from+step, len(nodes)-1-from-step
		behind, ahead := (*[reach + 1]cell)(cells[i:]), &cells[reach+j]
		for strand := range 2 {
			s.step(strand, step, &ended, &nodes[i].left, behind[1].codon[strand], behind[2].deletion, behind[0].insertion, behind[4].open[strand], behind[4].close[strand])
			s.step(2+strand, step, &ended, &nodes[j].right, ahead.codon[strand], ahead.deletion, ahead.insertion, ahead.close[strand], ahead.open[strand])
		}
		s.leaving = [reach]lanes{{nodes[i].left.leaving[0], nodes[i].left.leaving[1], nodes[j].right.leaving[0], nodes[j].right.leaving[1]}, s.leaving[0], s.leaving[1], s.leaving[2]}
	}
	s.ended = ended[block]
}

// step is one lane at one boundary. The conversions forbid fused operations, which would round differently.
func (s *sweep) step(lane, step int, ended *[block + 1]lanes, out *sums, codon, deletion, insertion, in, off float32) {
	lane &= 3
	arrived := float32(s.leaving[2][lane]*codon) + float32(s.leaving[3][lane]*insertion) + float32(s.leaving[1][lane]*deletion)
	entry := ended[step][lane] + s.delayed[uint(step-s.delay)%history][lane] + ended[step][lane^1]
	out.arrived[lane&1], out.leaving[lane&1] = arrived, arrived+float32(entry*in)
	exit := float32(arrived * off)
	all, near := ended[step][lane]+exit, float32(s.near[lane]*s.decay[lane])+exit
	s.delayed[step%history][lane] = float32(near*s.operon[lane]) + float32(exit*s.four[lane]) + float32(s.exits[2][lane]*s.one[lane])
	ended[step+1][lane], s.near[lane] = all, near
	s.exits[0][lane], s.exits[1][lane], s.exits[2][lane] = exit, s.exits[0][lane], s.exits[1][lane]
}
