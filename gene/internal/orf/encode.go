package orf

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
	"genewren/gene/internal/parallel"
)

// Encode fills both strands for a genetic code.
func (s *Stretch) Encode(t parallel.Threads, code *Code) {
	const chunk = 1 << 18
	triplets := len(s.Bases) - 2
	for i := range s.Strands {
		padded := num.Resize(s.Strands[i].padded, margin+triplets+margin)
		for j := range margin {
			padded[j], padded[margin+triplets+j] = kernel.Unknown, kernel.Unknown
		}
		s.Strands[i].padded = padded
	}
	forward, reverse := s.Strands[0].padded[margin:][:triplets], s.Strands[1].padded[margin:][:triplets]
	if s.Flipped {
		forward, reverse = reverse, forward
	}
	t.Ranges(triplets, chunk, func(from, to int) {
		encodeTriplets(forward[from:to], reverse[triplets-to:triplets-from], s.Bases[from:to+2], code)
	})
	s.Strands[0].mark(len(s.Bases), code)
	s.Strands[1].mark(len(s.Bases), code)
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

const ones = 0x0101010101010101

// twoBits numbers eight letters. Bits 1 and 2 of the ASCII letters A, C, G and T tell them apart.
func twoBits(letters uint64) uint64 { return (letters>>1 ^ letters>>2) & (3 * ones) }

// spell is the inverse of twoBits.
func spell(x uint64) uint64 {
	low, high := x&ones, x>>1&ones
	return 'A'*ones + ('C'-'A')*low + ('G'-'A')*high + ('T'+'A'-'C'-'G')*(low&high)
}

// AllACGT reports whether each of eight letters is A, C, G or T.
func AllACGT(letters uint64) bool { return spell(twoBits(letters)) == letters }

// encodeTriplets is encodeTripletsPlain, eight positions to a machine word.
func encodeTriplets(forward, reverse, bases []byte, code *Code) {
	n, i := len(forward), 0
	for ; i+8 <= n; i += 8 {
		ten := bases[i : i+10]
		head, tail := binary.LittleEndian.Uint64(ten), binary.LittleEndian.Uint64(ten[2:])
		first, third := twoBits(head), twoBits(tail)
		if spell(first) != head || spell(third) != tail {
			encodeTripletsPlain(forward[i:i+8], reverse[n-i-8:n-i], ten, code)
			continue
		}
		second := (first>>8 | third<<8) << 2
		binary.LittleEndian.PutUint64(forward[i:i+8], first<<4|second|third)
		binary.BigEndian.PutUint64(reverse[n-i-8:n-i], (third<<4|second|first)^(63*ones))
	}
	encodeTripletsPlain(forward[i:], reverse[:n-i], bases[i:], code)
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
