// Package crispr finds CRISPR arrays: three or more near copies of a unit, evenly spaced, with spacers unlike each other.
package crispr

import (
	"cmp"
	"slices"

	"genewren/feature"
	"genewren/rna/internal/dna"
	"genewren/rna/internal/overlap"
	"genewren/rna/internal/sites"
)

// The shape of an array, in bases. A period is a unit and a spacer.
const (
	minCopies = 3
	minUnit   = 23
	maxUnit   = 50
	minSpacer = 20
	minPeriod = 48
	maxPeriod = 113
)

// Reach is how far beyond an array's ends the bases bear on it.
const Reach = maxPeriod + periodSlack + 64

// settledCopies is the size of an array that is grown just once, whatever comes of it. That keeps long repeats linear.
const settledCopies = 8

// A Finder serves one goroutine. The zero value is ready.
type Finder struct {
	marks   [16 * markBlock]uint64
	pairs   []pair
	order   []int
	covered []bool
	array   array
	values  []float64
}

// Find appends the arrays of a strand in order. The other strand has the same ones.
func (f *Finder) Find(dst []feature.Feature, s *dna.Strand) []feature.Feature {
	if s.Len < (minCopies-1)*minPeriod+minUnit {
		return dst
	}
	if f.findPairs(s); len(f.pairs) == 0 {
		return dst
	}
	// Pairs are tried in the order of their hashes, so that neither the strand nor the origin chooses among them.
	slices.SortFunc(f.pairs, func(a, b pair) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.period, b.period)) })
	f.order, f.covered = f.order[:0], f.covered[:0]
	for i := range f.pairs {
		f.order, f.covered = append(f.order, i), append(f.covered, false)
	}
	slices.SortFunc(f.order, func(i, j int) int {
		a, b := &f.pairs[i], &f.pairs[j]
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.spacerRank, b.spacerRank), cmp.Compare(i, j))
	})
	n, a := len(dst), &f.array
	for _, i := range f.order {
		if f.covered[i] {
			continue
		}
		a.grow(s, f.pairs[i])
		p := f.probability(s, a)
		if p >= sites.MinProbability {
			unit := a.spell(s, a.copies)
			a.walk(s, f.pairs[i].period, wornCopy)
			// The consensus may lengthen an outer copy into a gap, or off the record.
			from, to := s.PreviousGap(a.from(), a.from()+a.length), s.NextGap(a.to()-a.length, a.to())
			dst = append(dst, feature.Feature{
				Span:       feature.Span{Start: from + 1, End: to},
				Kind:       feature.CRISPR,
				Attributes: feature.Attributes{Probability: p, RepeatUnit: unit},
			})
		}
		if p >= sites.MinProbability || len(a.copies) >= settledCopies {
			f.cover(i, a.from(), a.to())
		}
	}
	found := dst[n:]
	slices.SortFunc(found, func(a, b feature.Feature) int { return cmp.Compare(a.Start, b.Start) })
	found = overlap.Resolve(&f.covered, found,
		func(a *feature.Feature) (int, int) { return a.Start - 1, a.End },
		func(a, b *feature.Feature) bool {
			return cmp.Or(cmp.Compare(a.Probability, b.Probability), cmp.Compare(a.Length(), b.Length())) > 0
		})
	return dst[:n+len(slices.CompactFunc(found, func(a, b feature.Feature) bool { return a.Span == b.Span }))]
}

// cover marks the pairs around pair i that reach into the bases from to to-1.
func (f *Finder) cover(i, from, to int) {
	for i > 0 && f.pairs[i-1].at > from-maxPeriod-maxPair {
		i--
	}
	for ; i < len(f.pairs) && f.pairs[i].at < to; i++ {
		if p := &f.pairs[i]; p.at+p.period+p.length > from {
			f.covered[i] = true
		}
	}
}
