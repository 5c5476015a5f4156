package gene

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"

	"genewren/codon"
)

// A layout is a record cut into stretches. A circle is first turned to a
// canonical origin and strand, so that its genes cannot depend on where the
// file happens to open it, and is continued past both ends.
type layout struct {
	length    int // of the record
	stretches []stretch
	closed    bool

	circular bool
	overhang int  // bases repeated on each side of a circle
	origin   int  // where the canonical circle begins, on its strand
	reversed bool // that strand is the record's reverse
}

func (l *layout) reset(record Sequence, closed bool) {
	if done := record.screened; done != nil && done.stretches != nil && done.closed == closed {
		*l, *done = *done, layout{}
		return
	}
	*l = layout{length: len(record.Bases), stretches: l.stretches[:0], closed: closed, circular: record.Circular}
	bases := record.Bases
	if l.circular && len(bases) > 0 {
		bases = l.unroll(bases)
	}
	l.stretches = cutAtGaps(l.stretches, bases, !closed && !l.circular, !closed)
}

func (l *layout) unroll(bases []byte) []byte {
	opposite := codon.ReverseComplement(nil, bases)
	origin, oppositeOrigin := leastRotation(bases), leastRotation(opposite)
	circle := slices.Concat(bases[origin:], bases[:origin])
	if other := slices.Concat(opposite[oppositeOrigin:], opposite[:oppositeOrigin]); bytes.Compare(other, circle) < 0 {
		circle, origin, l.reversed = other, oppositeOrigin, true
	}
	l.origin, l.overhang = origin, min(len(circle), circleOverhang)
	return slices.Concat(circle[len(circle)-l.overhang:], circle, circle[:l.overhang])
}

// owns reports whether an orf is the one copy that stands for its stop codon.
func (l *layout) owns(s *stretch, o *orf) bool {
	if !l.circular {
		return true
	}
	at := int(o.end()) - 1
	if (o.strand == 1) != s.flipped {
		at = len(s.bases) - 1 - at
	}
	at += s.offset - l.overhang
	return 0 <= at && at < l.length
}

// span places a candidate on the record. It fails for one that laps a circle.
func (l *layout) span(s *stretch, o *orf, st *start) (Span, bool) {
	left, size := s.offset+int(st.at), int(o.end()-st.at)
	reverse := (o.strand == 1) != s.flipped
	if reverse {
		left = s.offset + len(s.bases) - int(o.end())
	}
	if l.circular {
		left += l.origin - l.overhang
		if l.reversed {
			left, reverse = l.length-left-size, !reverse
		}
		left = (left%l.length + l.length) % l.length
	}
	return Span{Start: left + 1, End: left + size, Reverse: reverse, NoStart: st.open, NoStop: o.open}, size <= l.length
}

func compareSpans(a, b Span) int {
	if a.Start != b.Start {
		return a.Start - b.Start
	}
	return cmp.Or(a.End-b.End, int(flag(a.Reverse)-flag(b.Reverse)), int(flag(a.NoStart)-flag(b.NoStart)))
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// leastRotation returns where the alphabetically first rotation of a circle begins.
func leastRotation(circle []byte) int {
	n := len(circle)
	at := func(i int) byte {
		if i >= n {
			i -= n
		}
		return circle[i]
	}
	// After a mismatch, no rotation that begins within the loser's matched part can win.
	best, rival, matched := 0, 1, 0
	for rival < n && matched < n {
		a, b := at(best+matched), at(rival+matched)
		switch {
		case a == b:
			matched++
			continue
		case a < b:
			rival += matched + 1
		default:
			best = max(rival, best+matched+1)
			rival = best + 1
		}
		matched = 0
	}
	return best
}

func complement(letter byte) byte { return iupac[bits.Reverse8(readings(letter))>>4] }

// compareToOpposite orders bases against their reverse complement.
func compareToOpposite(bases []byte) int {
	for i, letter := range bases {
		if order := cmp.Compare(letter, complement(bases[len(bases)-1-i])); order != 0 {
			return order
		}
	}
	return 0
}

// base returns a letter of strand 0.
func (s *stretch) base(position int) byte {
	if s.flipped {
		return complement(s.bases[len(s.bases)-1-position])
	}
	return s.bases[position]
}
