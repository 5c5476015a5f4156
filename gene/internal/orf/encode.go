package orf

import (
	"math/bits"
	"strings"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
	"genewren/gene/internal/parallel"
)

var unknownMargin = strings.Repeat(string(rune(kernel.Unknown)), margin)

// Encode fills both strands for a genetic code.
func (s *Stretch) Encode(t parallel.Threads, code *Code) {
	const chunk = 1 << 18
	triplets := len(s.Bases) - 2
	for i := range s.Strands {
		padded := num.Resize(s.Strands[i].padded, margin+triplets+margin)
		copy(padded, unknownMargin)
		copy(padded[margin+triplets:], unknownMargin)
		s.Strands[i].padded = padded
	}
	forward, reverse := s.Strands[0].padded[margin:][:triplets], s.Strands[1].padded[margin:][:triplets]
	if s.Flipped {
		forward, reverse = reverse, forward
	}
	if t < 2 || triplets <= chunk {
		encodeTriplets(forward, reverse, s.Bases, code)
		s.Strands[0].mark(len(s.Bases), code)
		s.Strands[1].mark(len(s.Bases), code)
		return
	}
	strands := [2][]uint8{forward, reverse}
	t.Ranges(triplets, chunk, func(from, to int) {
		encodeTriplets(strands[0][from:to], strands[1][triplets-to:triplets-from], s.Bases[from:to+2], code)
	})
	t.Each(2, func(_ parallel.Threads, i int) { s.Strands[i].mark(len(s.Bases), code) })
}

func (s *Strand) mark(length int, code *Code) {
	const startsWithGOrC = 0x0000_ffff_ffff_0000
	words := length/64 + 1
	s.stops, s.starts, s.strong = num.Resize(s.stops, words), num.Resize(s.starts, words), num.Resize(s.strong, words)
	kernel.Members(s.stops, s.padded[margin:], uint64(code.Stops))
	kernel.Members(s.starts, s.padded[margin:], uint64(code.starts))
	kernel.Members(s.strong, s.padded[margin:], startsWithGOrC)
	s.strongBefore = num.Resize(s.strongBefore, words)
	total := 0
	for i, word := range s.strong {
		s.strongBefore[i] = int32(total)
		total += bits.OnesCount64(word)
	}
}

// encodeTriplets is encodeTripletsPlain, a block at a time.
func encodeTriplets(forward, reverse, bases []byte, code *Code) {
	n := len(forward)
	for i := 0; i < n; {
		if i += kernel.Triplets(forward[i:], reverse[:n-i], bases[i:]); i == n {
			return
		}
		// The last block may overlap the one before it.
		end := min(n, i+kernel.TripletBlock)
		if last := n - kernel.TripletBlock; last < 0 || last >= i || kernel.Triplets(forward[last:], reverse[:kernel.TripletBlock], bases[last:]) == 0 {
			encodeTripletsPlain(forward[i:end], reverse[n-end:n-i], bases[i:], code)
		}
		i = end
	}
}

// encodeTripletsPlain writes the triplet at each position of both strands.
func encodeTripletsPlain(forward, reverse, bases []byte, code *Code) {
	for i := range forward {
		first, second, third := Readings(bases[i]), Readings(bases[i+1]), Readings(bases[i+2])
		forward[i] = code.Resolve(first, second, third)
		reverse[len(forward)-1-i] = code.Resolve(bits.Reverse8(third)>>4, bits.Reverse8(second)>>4, bits.Reverse8(first)>>4)
	}
}

// iupac lists the letters by the set of bases they stand for: A is bit 0, T bit 3.
const iupac = "NACMGRSVTWYHKDBN"

func Readings(letter byte) uint8 {
	if set := strings.IndexByte(iupac, letter); set > 0 {
		return uint8(set)
	}
	return 0b1111
}

// Resolve picks one codon from sets of bases. It is a stop, or a start, only if every reading is.
func (code *Code) Resolve(first, second, third uint8) uint8 {
	var possible codonSet
	for ; first != 0; first &= first - 1 {
		for rest := second; rest != 0; rest &= rest - 1 {
			possible |= codonSet(third) << (16*bits.TrailingZeros8(first) + 4*bits.TrailingZeros8(rest))
		}
	}
	for _, avoided := range [...]codonSet{code.Stops, code.starts} {
		if possible&^avoided != 0 {
			possible &^= avoided
		}
	}
	return uint8(bits.TrailingZeros64(uint64(possible)))
}
