package annotation

import (
	"cmp"
	"slices"

	"genewren/gene"
)

// ThreePrime returns the last base of s in the direction of reading.
func ThreePrime(s gene.Span) int {
	if s.Reverse {
		return s.Start
	}
	return s.End
}

// GroupByStop gathers the candidates that are rival starts of one reading
// frame. Groups are ordered by their stop, and their members by position.
func GroupByStop(candidates []gene.Gene) [][]gene.Gene {
	byStop := func(x, y gene.Gene) int {
		return cmp.Or(ThreePrime(x.Span)-ThreePrime(y.Span), int(Strand(x.Span))-int(Strand(y.Span)))
	}
	sorted := slices.SortedFunc(slices.Values(candidates), func(x, y gene.Gene) int {
		return cmp.Or(byStop(x, y), x.Start-y.Start, x.End-y.End)
	})
	var groups [][]gene.Gene
	for begin, end := 0, 0; begin < len(sorted); begin = end {
		for end < len(sorted) && byStop(sorted[begin], sorted[end]) == 0 {
			end++
		}
		groups = append(groups, sorted[begin:end])
	}
	return groups
}
