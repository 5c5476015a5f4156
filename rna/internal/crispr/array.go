package crispr

import (
	"math/bits"
	"slices"

	"genewren/rna/internal/dna"
)

// An array is copies of a unit.
type array struct {
	unit
	copies []int // where each begins
}

func (a *array) from() int { return a.copies[0] }
func (a *array) to() int   { return a.copies[len(a.copies)-1] + a.length }

// grow makes the array around a pair: it walks to further copies, takes their consensus, and walks again with that.
func (a *array) grow(s *dna.Strand, p pair) {
	a.unit = unitAt(s, p.at, p.length)
	first, second := p.at, p.at+p.period
	const rounds = 3
	for round := 0; ; round++ {
		a.copies = append(a.copies[:0], first)
		a.walk(s, p.period, -1)
		slices.Reverse(a.copies)
		a.copies = append(a.copies, second)
		a.walk(s, p.period, 1)
		if len(a.copies) < minCopies || round == rounds {
			return
		}
		u, offset := consensus(s, a.copies, a.length)
		if u.length < minUnit || u.length > maxUnit {
			a.length = 0
			return
		}
		if u == a.unit && offset == 0 {
			return
		}
		a.unit, first, second = u, first+offset, second+offset
	}
}

// periodSlack is how far a period may be from the seed's, in bases. The spacers of type III arrays vary most.
const periodSlack = 20

// walk appends the copies beyond the last, in the direction 1 or -1. A copy may differ
// in one base of five, or in one of four if it keeps the period, as a worn last copy does.
func (a *array) walk(s *dna.Strand, period, direction int) {
	columns := bits.OnesCount64(a.decided)
	for {
		last := a.copies[len(a.copies)-1]
		best, next := columns+1, 0
		for step := max(period-periodSlack, a.length+minSpacer); step <= period+periodSlack; step++ {
			if p := last + direction*step; p >= 0 && p+a.length <= s.Len {
				allowed := columns / 5
				if step >= period-2 && step <= period+2 {
					allowed = columns / 4
				}
				if n := a.mismatches(s, p); n < best && n <= allowed {
					best, next = n, p
				}
			}
		}
		if best > columns || s.NextGap(min(last, next), max(last, next)) < max(last, next) {
			return
		}
		a.copies = append(a.copies, next)
	}
}
