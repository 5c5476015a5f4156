package rrna

import (
	"math/bits"

	"genewren/hmm/profile"
	"genewren/rna/internal/dna"
)

// A consensus holds a model's likeliest bases as the planes of a strand do. Counting
// mismatches with it turns away nearly all chance seeds for far less than an extension costs.
type consensus struct {
	high, low dna.Plane
}

func planeWords(nodes int) int { return (dna.Pad+nodes)/64 + 2 }

func consensusOf(p profile.Profile) consensus {
	c := consensus{make(dna.Plane, planeWords(p.Nodes())), make(dna.Plane, planeWords(p.Nodes()))}
	for node := range p.Nodes() {
		var best uint8
		for code := range uint8(dna.Unknown) {
			if p.Emission(code, node) > p.Emission(best, node) {
				best = code
			}
		}
		at := dna.Pad + node
		c.high[at/64] |= uint64(best>>1) << (at % 64)
		c.low[at/64] |= uint64(best&1) << (at % 64)
	}
	return c
}

// coreNode returns the node at which the word with the core of 5S scores best.
func coreNode(p profile.Profile) (best int) {
	score := func(node int) (sum int) {
		for i, code := range []uint8{dna.G, dna.A, dna.A, dna.C} {
			sum += p.Emission(code, node+4+i)
		}
		return sum
	}
	for node := range p.Nodes() - WordLength {
		if score(node) > score(best) {
			best = node
		}
	}
	return best
}

func (c *consensus) differences(s *dna.Strand, p, node int) uint64 {
	return (s.High.Window(p) ^ c.high.Window(node)) | (s.Low.Window(p) ^ c.low.Window(node))
}

// flanks reports whether 9 of the 16 bases on one side of a word are the consensus. Chance does that once in 70 times.
func (c *consensus) flanks(s *dna.Strand, p, node int) bool {
	const length, matches = 16, 9
	differ := c.differences(s, p-length, node-length)
	return min(bits.OnesCount16(uint16(differ)), bits.OnesCount16(uint16(differ>>(length+WordLength)))) <= length-matches
}

// A core is the word of 5S that holds GAAC, with the consensus of 32 bases from beforeCore before it.
type core struct {
	node      int
	high, low uint64
}

const beforeCore = 10

func (c *consensus) coreAt(node int) core {
	return core{node, c.high.Window(node - beforeCore), c.low.Window(node - beforeCore)}
}

// surrounds reports whether 19 of those bases are the consensus. Chance does that once in 900 cores.
func (c *core) surrounds(high, low uint64) bool {
	const matches = 19
	return bits.OnesCount32(uint32(high^c.high|(low^c.low))) <= 32-matches
}
