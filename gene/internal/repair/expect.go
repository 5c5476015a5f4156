package repair

import (
	"genewren/gene/internal/kernel"
	"genewren/gene/internal/organism"
)

// expected holds what one round of Baum-Welch expects to have seen.
type expected struct {
	organism.Tally
	errors  errorCounts
	logOdds float64
}

func (e *expected) add(other *expected) {
	e.Tally.Add(&other.Tally)
	e.errors.add(&other.errors)
	e.logOdds += other.logOdds
}

// count adds the posteriors of a chain that has been run.
func (e *expected) count(c *chain, m *model) {
	e.logOdds += c.logOdds
	e.errors.count(c, m)
	e.countCodons(c)
	for strand, starts := range c.starts {
		for k := range starts {
			at := int(starts[k].At) + m.head
			posterior := c.nodes[at].opens(0, c.scales[at/block])
			if at = c.bases - at; strand == 1 {
				posterior = c.nodes[at].closes(1, c.scales[at/block])
			}
			if posterior > leastCountedStart {
				e.CountStart(m.Scorer, &c.stretch.Strands[strand], &starts[k], posterior)
			}
		}
	}
}

// counted is how many boundaries of a block are counted: the codons of the rest end under another scale.
const counted = block - reach

func (e *expected) countCodons(c *chain) {
	for b, scale := range c.scales[:c.bases/block] {
		from, opposite := int32(b*block), int32(c.bases-(b+1)*block)
		nodes, cells := (*[block]node)(c.nodes[from:]), (*[block]cell)(c.cells[reach+from:])
		forward := (*[block + 3]uint8)(c.stretch.Strands[0].Between(from-3, from+block))
		reverse := (*[block + 3]uint8)(c.stretch.Strands[1].Between(opposite-5, opposite+block-2))
		for i := range counted {
			here, next := &nodes[i], &nodes[i+3]
			p := here.left.leaving[0] * next.right.leaving[0] * scale * cells[i].codon[0]
			q := here.left.leaving[1] * next.right.leaving[1] * scale * cells[i].codon[1]
			e.Dicodons[(uint(forward[i])<<6|uint(forward[i+3]))%kernel.Pairs] += p
			e.Dicodons[(uint(reverse[block-1-i])<<6|uint(reverse[block+2-i]))%kernel.Pairs] += q
		}
	}
}

// count adds the expected indels of a chain that has been run.
func (e *errorCounts) count(c *chain, m *model) {
	var bySite [siteRoom]struct{ lost, gained, inside float32 } // the first two still lack the site's own weight
	var anywhere float32
	for b, scale := range c.scales[:c.bases/block] {
		nodes, sites := (*[block]node)(c.nodes[b*block:]), (*[block]uint8)(c.sites[1+b*block:])
		var lost0, lost1, lost2, gained0, gained1, inside0, inside1 float32
		for i := range counted {
			left0, left1 := nodes[i].left.leaving[0]*scale, nodes[i].left.leaving[1]*scale
			lost := left0*nodes[i+2].right.leaving[0] + left1*nodes[i+2].right.leaving[1]
			gained := left0*nodes[i+4].right.leaving[0] + left1*nodes[i+4].right.leaving[1]
			inside := left0*nodes[i].right.arrived[0] + left1*nodes[i].right.arrived[1]
			lost0, lost1, lost2 = lost, lost0, lost1
			if i >= 2 {
				anywhere += lost
				bySite[sites[i-1]%siteRoom].lost += lost0 + lost1 + lost2
				s := &bySite[sites[i]%siteRoom]
				s.gained += gained + gained0 + gained1
				s.inside += inside + inside0 + inside1
			}
			gained0, gained1, inside0, inside1 = gained, gained0, inside, inside0
		}
	}
	bySite[unseen].lost = anywhere
	for site, s := range bySite {
		e.deletions[site] += s.lost * m.errors.deletion[site]
		e.insertions[site] += s.gained * m.errors.insertion[site]
		e.sites[site] += s.inside
	}
}
