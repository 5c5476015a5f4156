package repair

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
)

// A decoder finds the path with the most codons that are expected to be right. It works in whole numbers,
// whose maximum takes no branch.
type decoder struct {
	gains [][2]int32 // what a codon at each position earns, by strand
	best  [][3]int32 // of the paths whose last codon is there, by strand; and of all paths up to there
	path  []int32
}

// unit is the gain of one codon that is surely right.
const unit = 4000

// gain fills the gains of a chain that has been run.
func (c *chain) gain(m *model) {
	c.gains = num.Resize(c.gains, len(c.nodes))
	var cost [64]pair
	for triplet := range cost {
		for strand := range 2 {
			cost[triplet][strand] = unit * (leastPosterior - posteriorPerIndel*float32(m.errors.Total()))
		}
	}
	for stop := range m.screener.Code.Stops.All() {
		cost[stop][0] += unit * throughCost
		cost[orf.Opposite(stop)][1] += unit * throughCost
	}
	// To read on past a likely stop, in whatever frame, is to fuse two genes. The cost is spread
	// over the bases after the stop, so that a path cannot step over it.
	var ends0, ends1 float32
	const fusion = fusionCost * 3 * (1 - fusionFade) // a path has a codon at every third base
	for b := range c.scales {
		nodes, gains, triplets := c.blockOf(b)
		scale := unit * c.scales[b]
		for i := range block {
			ends0 = ends0*fusionFade + nodes[i].closes(0, scale)
			gains[i][0] = int32(nodes[i].inGene(0, scale) - cost[triplets[i]%64][0] - fusion*ends0)
		}
	}
	for b := len(c.scales) - 1; b >= 0; b-- {
		nodes, gains, triplets := c.blockOf(b)
		scale := unit * c.scales[b]
		for i := block - 1; i >= 0; i-- {
			gains[i][1] = int32(nodes[i].inGene(1, scale) - cost[triplets[i]%64][1] - fusion*ends1)
			ends1 = ends1*fusionFade + nodes[i].opens(1, scale)
		}
	}
}

func (c *chain) blockOf(b int) (*[block]node, *[block][2]int32, *[block]uint8) {
	from := b * block
	return (*[block]node)(c.nodes[from:]), (*[block][2]int32)(c.gains[from:]), (*[block]uint8)(c.stretch.Strands[0].Between(int32(from), int32(from+block)))
}

// decode calls see for each gene of the best path, with the positions on strand 0 of its codons, from right to left.
func (c *chain) decode(m *model, see func(strand int, codons []int32)) {
	c.gain(m)
	const never = -1 << 30
	const shift, gene = unit * shiftCost, unit * geneCost
	gains := c.gains[:c.bases-2]
	c.best = num.Resize(c.best, reach+len(gains))
	for i := range reach {
		c.best[i] = [3]int32{never, never, 0}
	}
	outside := int32(0)
	for i := range gains {
		b := (*[reach + 1][3]int32)(c.best[i:])
		entry := b[1][2] - gene
		b[4][0] = max(entry, b[1][0], max(b[0][0], b[2][0])-shift) + gains[i][0]
		b[4][1] = max(entry, b[1][1], max(b[0][1], b[2][1])-shift) + gains[i][1]
		outside = max(outside, b[4][0], b[4][1])
		b[4][2] = outside
	}
	best := c.best
	for i := len(best) - 1; i >= reach; i-- {
		if best[i][2] == best[i-1][2] {
			continue
		}
		strand := 0
		if best[i][0] != best[i][2] {
			strand = 1
		}
		c.path = c.path[:0]
		for step := -1; step != 0; i -= step {
			c.path = append(c.path, int32(i-reach))
			switch best[i][strand] - gains[i-reach][strand] {
			case best[i-3][strand]:
				step = 3
			case best[i-2][strand] - shift:
				step = 2
			case best[i-4][strand] - shift:
				step = 4
			default:
				step = 0
			}
		}
		see(strand, c.path)
		i -= 2
	}
}
