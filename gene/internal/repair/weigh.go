package repair

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
)

// weigh fills the cells of the loaded window.
func (c *chain) weigh(m *model) {
	n := c.bases
	c.nodes = resize(c.nodes, (n/block+1)*block)
	c.cells = resize(c.cells, reach+len(c.nodes))
	cells := c.cells[reach:]
	c.markSites()
	weighCodons(m, c.cells[reach-3:reach+n+1], c.stretch.Strands[0].Between(-3, int32(n+1)))
	weighIndels(&m.errors, cells[:n+1], c.sites)
	for i := n - 2; i <= n; i++ {
		cells[i].codon = pair{}
	}
	clear(c.cells[:reach])
	clear(cells[n+1:])
	for strand := range 2 {
		c.weighStarts(m, strand)
	}
	for i := range 3 {
		cells[i].open, cells[n-i].close = pair{openEnd, openEnd}, pair{openEnd, openEnd}
	}
}

// weighCodons takes the cells and the triplets from position -3. Six bases give a codon of each strand, and three a stop of each.
func weighCodons(m *model, cells []cell, triplets []uint8) {
	faithful, lostStart, dicodons := m.faithful, m.lostStart, &m.dicodons
	here := triplets[3:]
	before, earlier, now := triplets[:len(here)], cells[:len(here)], cells[3:][:len(here)]
	for i, triplet := range here {
		a, b := uint(before[i])%64, uint(triplet)%64
		odds, ta, tb, x := &dicodons[a<<6|b], &m.triplets[a], &m.triplets[b], &now[i]
		x.codon[0], earlier[i].codon[1] = faithful*odds[0]+tb.misread[0], faithful*odds[1]+ta.misread[1]
		x.open[0], x.open[1], x.close[0], x.close[1] = lostStart, ta.stop[1], tb.stop[0], lostStart
	}
}

// weighIndels takes the sites from one position before the first cell. Each site falls to three cells, one in each frame.
func weighIndels(e *errorModel, cells []cell, sites []uint8) {
	deletion := e.deletion
	deletion[unseen] = 0
	lost0, lost1, lost2 := deletion[sites[0]%siteRoom], deletion[sites[1]%siteRoom], deletion[sites[2]%siteRoom]
	gained0, gained1 := e.insertion[sites[1]%siteRoom], e.insertion[sites[2]%siteRoom]
	anywhere := e.deletion[unseen]
	for i, site := range sites[3:][:len(cells)] {
		gained2 := e.insertion[site%siteRoom]
		cells[i].deletion, cells[i].insertion = anywhere+lost0+lost1+lost2, gained0+gained1+gained2
		lost0, lost1, lost2, gained0, gained1 = lost1, lost2, deletion[site%siteRoom], gained1, gained2
	}
}

// markSites lists the site of each base, from position -1.
func (c *chain) markSites() {
	c.sites = num.Resize(c.sites, c.bases+4)
	triplets := c.stretch.Strands[0].Between(0, int32(c.bases-2))
	sites, run := c.sites[1:][:len(triplets)], uint(0)
	for i, triplet := range triplets {
		first := uint(triplet) >> 2 % 16
		sites[i] = siteAfter[min(run, longestRun-1)][first]
		run = (run + 1) & -(0x8421 >> first & 1) // the bits of AA, CC, GG and TT
	}
	c.sites[0] = 0
	clear(c.sites[1+len(triplets):])
}

// siteAfter is indexed by how many like bases precede a base, then by it and the next.
var siteAfter = func() (table [longestRun][16]uint8) {
	for before := range table {
		for two := range uint8(16) {
			if two>>2 != two&3 {
				table[before][two] = siteOf(before+1, two>>2)
			}
		}
	}
	return table
}()

// weighStarts lets each gene enter the chain some codons after its start, so that it can overlap the gene before.
// It looks at the signals of a start only if the codons after it could be a gene's.
func (c *chain) weighStarts(m *model, strand int) {
	s, code, n, cells := &c.stretch.Strands[strand], m.screener.Code, c.bases, c.cells[reach:]
	c.starts[strand] = c.starts[strand][:0]
	var set uint64
	for _, codon := range code.StartCodons {
		set |= 1 << codon
	}
	for at := range c.find(strand, set, n-longestHead-3) {
		next, step, entry := at+3, 3, &cells[at+m.head].open[0]
		if strand == 1 {
			next, step, entry = n-at-6, -3, &cells[n-at-m.head].close[1]
		}
		head, k := float32(1), 3
		for ; k < m.head; k, next = k+3, next+step {
			head *= cells[next].codon[strand&1]
		}
		ahead := head
		for ; k < longestHead; k, next = k+3, next+step {
			ahead *= cells[next].codon[strand&1]
		}
		triplet := s.At(int32(at)) % 64
		odds := m.start[triplet]
		if ahead*odds > leastPromise {
			st := orf.Start{At: int32(at), Context: orf.FollowsClosely}
			for code.StartCodons[st.Kind] != triplet {
				st.Kind++
			}
			odds = num.Exp(m.StartWeight(s, &st, int32(n-2), &m.screener.Weights))
			c.starts[strand] = append(c.starts[strand], st)
		}
		*entry += min(m.entry*head*odds, heaviestStart)
	}
}
