package sites

import (
	"encoding/binary"

	"genewren/internal/embedded"
	"genewren/rna/internal/dna"
)

// A Window is 64 bases, the first in the lowest bit. Its methods test them all at once,
// and read an unknown base as A: that only lets more through to be scored.
type Window struct{ high, low uint64 }

// WindowAt returns the bases from position p of a strand.
func WindowAt(s *dna.Strand, p int) Window { return Window{s.High.Window(p), s.Low.Window(p)} }

// Planes are a strand's planes as bytes, from which a Window at a multiple of 8 is two loads.
type Planes struct{ High, Low []byte }

// PlanesOf returns a view of a strand.
func PlanesOf(s *dna.Strand) Planes {
	return Planes{embedded.Bytes(s.High[dna.Pad/64:]), embedded.Bytes(s.Low[dna.Pad/64:])}
}

// At is WindowAt for a position that is a multiple of 8.
func (pl *Planes) At(p int) Window {
	return Window{binary.LittleEndian.Uint64(pl.High[p>>3:]), binary.LittleEndian.Uint64(pl.Low[p>>3:])}
}

// A marks the adenines.
func (w Window) A() uint64 { return ^(w.high | w.low) }

// C marks the cytosines.
func (w Window) C() uint64 { return w.low &^ w.high }

// G marks the guanines.
func (w Window) G() uint64 { return w.high &^ w.low }

// T marks the thymines.
func (w Window) T() uint64 { return w.high & w.low }

// Y marks the pyrimidines.
func (w Window) Y() uint64 { return w.low }

// R marks the purines.
func (w Window) R() uint64 { return ^w.low }

// Paired marks the bases that can pair, G with T too, with the base a distance further on.
func (w Window) Paired(distance uint) uint64 {
	return (w.low ^ w.low>>distance) & (w.high | w.high>>distance)
}

// Partners marks the bases that can pair with base i of another window.
func (w Window) Partners(other Window, i uint) uint64 {
	return (w.low ^ -(other.low >> i & 1)) & (w.high | -(other.high >> i & 1))
}

// CanPair reports whether two codes make a Watson-Crick or a wobble pair.
func CanPair(a, b uint8) bool { return (a^b)&1 != 0 && (a|b)&6 == 2 }

// A Three counts three tests at each of 64 positions.
type Three struct{ ones, twos uint64 }

// Add counts three tests.
func Add(a, b, c uint64) Three { return Three{a ^ b ^ c, a&b | (a^b)&c} }

// A Tally counts up to twelve tests at each of 64 positions, a word for each binary digit.
type Tally struct{ ones, twos, fours, eights uint64 }

// Count sums twelve tests.
func Count(a, b, c, d Three) Tally {
	ones := Add(a.ones, b.ones, c.ones)
	left, right := Add(a.twos, b.twos, c.twos), Add(d.twos, ones.twos, ones.ones&d.ones)
	fours := Add(left.twos, right.twos, left.ones&right.ones)
	return Tally{ones.ones ^ d.ones, left.ones ^ right.ones, fours.ones, fours.twos}
}

// Failing marks the positions that fail at most n of the twelve tests. n is from 0 to 4.
func (t Tally) Failing(n int) uint64 {
	switch n {
	case 0:
		return t.eights & t.fours
	case 1:
		return t.eights & (t.fours | t.twos&t.ones)
	case 2:
		return t.eights & (t.fours | t.twos)
	case 3:
		return t.eights & (t.fours | t.twos | t.ones)
	}
	return t.eights
}

// LowDigits returns the ones and the twos of the counts.
func (t Tally) LowDigits() (ones, twos uint64) { return t.ones, t.twos }

// First marks the first n positions of a window; n may be any number.
func First(n int) uint64 { return 1<<uint(max(n, 0)) - 1 }
