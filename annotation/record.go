package annotation

import (
	"bytes"
	"math"

	"genewren/codon"
	"genewren/gene"
)

// Record is one sequence with the genes to be written for it.
type Record struct {
	Name        string // the header's first word
	Description string // the rest of the header
	Bases       []byte // upper-case IUPAC DNA
	Circular    bool
	Number      int    // place in the input, from 1; locus tags are made from it
	Table       int    // NCBI genetic code; must exist if there are genes
	Genes       []Gene // ordered by Start
}

// Gene is a call with the number that ends its ID.
type Gene struct {
	gene.Gene
	Number int
}

// NumberGenes appends to dst the genes that keep accepts, or all if keep is nil.
// They are numbered before the choice, so that a filter changes no ID.
func NumberGenes(dst []Gene, genes []gene.Gene, keep func(*gene.Gene) bool) []Gene {
	for i := range genes {
		if keep == nil || keep(&genes[i]) {
			dst = append(dst, Gene{genes[i], i + 1})
		}
	}
	return dst
}

// CodingBases counts the bases that lie in at least one gene.
func (r *Record) CodingBases() int {
	count, reached := 0, r.overhang()
	for i := range r.Genes {
		g := &r.Genes[i]
		if end := min(g.End, len(r.Bases)); end > reached {
			count += end - max(g.Start-1, reached)
			reached = end
		}
	}
	return r.overhang() + count
}

// overhang is how far genes reach past the origin of a circular record.
func (r *Record) overhang() int {
	furthest := 0
	for i := range r.Genes {
		furthest = max(furthest, r.Genes[i].End-len(r.Bases))
	}
	return furthest
}

// GC returns the share of G and C among the unambiguous bases, or NaN if there are none.
func GC(bases []byte) float64 {
	count := func(base byte) int { return bytes.Count(bases, []byte{base}) }
	strong := count('G') + count('C')
	known := strong + count('A') + count('T')
	if known == 0 {
		return math.NaN()
	}
	return float64(strong) / float64(known)
}

// AppendBases appends the bases of s, from its 5' to its 3' end.
func (r *Record) AppendBases(dst []byte, s gene.Span) []byte {
	before := r.Bases[s.Start-1 : min(s.End, len(r.Bases))]
	after := r.Bases[:max(0, s.End-len(r.Bases))] // the origin
	if s.Reverse {
		return codon.ReverseComplement(codon.ReverseComplement(dst, after), before)
	}
	return append(append(dst, before...), after...)
}

// AppendStartCodon appends the first three bases of s.
func (r *Record) AppendStartCodon(dst []byte, s gene.Span) []byte {
	if s.Reverse {
		s.Start = s.End - 2
	} else {
		s.End = s.Start + 2
	}
	if s.Start > len(r.Bases) {
		s.Start -= len(r.Bases)
		s.End -= len(r.Bases)
	}
	return r.AppendBases(dst, s)
}

// AppendProtein appends the translation of s, without its stop. A start codon reads as M.
func (r *Record) AppendProtein(dst []byte, s gene.Span) []byte {
	code, err := codon.Table(r.Table)
	if err != nil {
		panic(err) // the genes were found with this table
	}
	begin := len(dst)
	switch {
	case s.End > len(r.Bases):
		dst = code.Translate(dst, r.AppendBases(nil, s), +1)
	case s.Reverse:
		dst = code.Translate(dst, r.Bases[s.Start-1:s.End], -1)
	default:
		dst = code.Translate(dst, r.Bases[s.Start-1:s.End], +1)
	}
	if !s.NoStart {
		dst[begin] = 'M'
	}
	if !s.NoStop {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// OpenEnds reports whether s runs into a gap or off the record at its low and
// at its high coordinate.
func OpenEnds(s gene.Span) (low, high bool) {
	if s.Reverse {
		return s.NoStop, s.NoStart
	}
	return s.NoStart, s.NoStop
}

// Strand returns '+' or '-'.
func Strand(s gene.Span) byte {
	if s.Reverse {
		return '-'
	}
	return '+'
}

// PartialEnds names the ends that s lacks: no, 5prime, 3prime or both.
func PartialEnds(s gene.Span) string {
	switch {
	case s.NoStart && s.NoStop:
		return "both"
	case s.NoStart:
		return "5prime"
	case s.NoStop:
		return "3prime"
	}
	return "no"
}
