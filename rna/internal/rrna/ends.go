package rrna

import (
	"math"
	"math/bits"

	"genewren/hmm/profile"
	"genewren/rna/internal/dna"
)

const (
	// anchorInset is how far inside a chain its ends are aligned from, in bases: a segment may overrun a gap by some.
	anchorInset = 12
	// nearEnd, in nodes or bases, is the longest variable helix. An alignment
	// that stops so near to an end of the model or the sequence is taken to reach it.
	nearEnd = 50
	// A chain of sureChain is aligned for up to longReach bases beyond each end, a weaker one for shortReach.
	sureChain  = 80 * profile.Bit
	longReach  = 500
	shortReach = 110
)

// ends price a gene that stops in the midst of a sequence so that stray copies of 50 to 70 bases, which
// annotators leave out, fall under one half. A gene that the sequence's end cuts is as likely as a whole one.
// Each end of a chain is aligned from its anchor, which is a free end of that piece and so holds the path.
var ends = profile.Ends{Skip: -28 * profile.Bit, Cut: 0}

// An end is one side of a hit, beyond the anchor.
type end struct {
	score   int
	bases   int // from the anchor
	missing int // nodes of the model beyond it
}

// align finishes a chain by aligning both of its ends.
func (f *Finder) align(s *dna.Strand, c *chain) Hit {
	model := &f.Profiles[c.model]
	left := min(c.first.from+anchorInset, (c.first.from+c.first.to)/2)
	right := max(c.last.to-anchorInset, (c.last.from+c.last.to)/2)
	inner := c.score - f.ungapped(s, model, c.first.from, left, c.first.diagonal) - f.ungapped(s, model, right, c.last.to, c.last.diagonal)
	reach := shortReach
	if c.score >= sureChain {
		reach = longReach
	}
	head, tail := f.alignEnd(s, model, left, c.first.diagonal, reach, -1), f.alignEnd(s, model, right, c.last.diagonal, reach, 1)
	h := Hit{
		Model: c.model, From: left - head.bases, To: right + tail.bases,
		FromNode: head.missing, ToNode: model.Nodes() - tail.missing,
	}
	h.Bits = float64(inner+head.score+tail.score)/profile.Bit - compositionBits(s, h.From, h.To)
	return h
}

func (f *Finder) ungapped(s *dna.Strand, model *profile.Profile, from, to, diagonal int) (score int) {
	for p := from; p < to; p++ {
		score += model.Emission(s.At(p), p+diagonal)
	}
	return score
}

// alignEnd aligns the bases before (direction -1) or from (direction 1) an anchor, as far as the model or a gap.
func (f *Finder) alignEnd(s *dna.Strand, model *profile.Profile, anchor, diagonal, reach, direction int) end {
	node := anchor + diagonal
	nodes := model.Nodes() - node
	if direction < 0 {
		nodes = node
	}
	// Indels add up with the distance. The extra base keeps the piece's far end out of the band, so that it is no free end.
	width := 7 + min(nodes, reach)/16
	if reach == longReach {
		width = 15 + min(nodes, reach)/4
	}
	length := min(nodes+width+1, reach)
	from, to := anchor, anchor
	if direction < 0 {
		from = s.PreviousGap(anchor-length, anchor)
	} else {
		to = s.NextGap(anchor, anchor+length)
	}
	room := to - from
	f.codes = s.AppendCodes(f.codes[:0], from, to)
	a := f.aligner.Viterbi(*model, f.codes, ends, profile.Around(anchor-from, node, min(width, 3+room/2)))

	e := end{ends.Skip, 0, nodes}
	switch {
	case nodes == 0 || room == 0:
		e.score = 0
	case direction < 0 && a.To == room:
		e = end{a.Score - offDiagonal(a.ToNode-node), room - a.From, a.FromNode}
	case direction > 0 && a.From == 0 && a.Score != profile.Impossible:
		e = end{a.Score - offDiagonal(a.FromNode-node), a.To, model.Nodes() - a.ToNode}
	}
	if e.bases == reach && e.missing > 0 {
		e.score += ends.Skip // only the piece ended there
	}
	if spare := room - e.bases; e.missing <= nearEnd || room < length && spare <= nearEnd {
		n := min(spare, e.missing)
		e.bases, e.missing = e.bases+n, e.missing-n
	}
	return e
}

// offDiagonal is the cost of the gap by which an end's alignment meets its anchor.
func offDiagonal(shift int) int {
	return 4 * profile.Bit * bits.Len(uint(max(shift, -shift)))
}

// compositionBits returns what the bases would score under their own frequencies, which is no evidence of a gene.
func compositionBits(s *dna.Strand, from, to int) (sum float64) {
	var counts [4]int
	for p := from; p < to; p += 64 {
		known := ^s.Unknown.Window(p) & (^uint64(0) >> max(p+64-to, 0))
		high, low := s.High.Window(p), s.Low.Window(p)
		for code, marks := range [4]uint64{^(high | low), low &^ high, high &^ low, high & low} {
			counts[code] += bits.OnesCount64(marks & known)
		}
	}
	total := float64(counts[0] + counts[1] + counts[2] + counts[3])
	for _, n := range counts {
		if n > 0 {
			sum += float64(n) * math.Log2(4*float64(n)/total)
		}
	}
	return sum
}
