package annotation

import "genewren/feature"

// What GenBank files and feature tables have in common.

// product is what NCBI calls a protein of unknown function.
const product = "hypothetical protein"

// gapLength is the number of N in a row that make a gap.
const gapLength = 10

// extendToEdges lengthens a partial gene by the one or two bases that lie
// between its whole codons and the record's end or the gap, as NCBI requires.
// codonStart is the place of the first whole codon, from 1.
func (r *Record) extendToEdges(s feature.Span) (extended feature.Span, codonStart int) {
	low, high := s.OpenEnds()
	before, after := 0, 0
	if low {
		before = r.basesToEdge(s.Start-2, -1)
	}
	if high {
		after = r.basesToEdge(s.End, +1)
	}
	s.Start, s.End = s.Start-before, s.End+after
	if s.Start < 1 {
		s.Start, s.End = s.Start+len(r.Bases), s.End+len(r.Bases)
	}
	if s.Reverse {
		return s, 1 + after
	}
	return s, 1 + before
}

// basesToEdge counts the bases, fewer than a codon, from an index to an end or a gap.
func (r *Record) basesToEdge(index, step int) int {
	for count := range 3 {
		if r.isEdge(index+count*step, step) {
			return count
		}
	}
	return 0
}

func (r *Record) isEdge(index, step int) bool {
	length := len(r.Bases)
	for i := range gapLength {
		at := index + i*step
		if r.Circular {
			at = (at%length + length) % length
		} else if at < 0 || at >= length {
			return i == 0
		}
		if r.Bases[at] != 'N' {
			return false
		}
	}
	return true
}

// appendLocusTagOrID names a gene where NCBI's formats need a locus tag.
func (o Options) appendLocusTagOrID(dst []byte, r *Record, g *Gene) []byte {
	if o.LocusTag == "" {
		return o.AppendID(dst, r, g)
	}
	return o.appendLocusTag(dst, r, g)
}
