package fasta

import (
	"encoding/binary"
	"math/bits"
)

// canonical maps each spelling of a base to upper-case DNA, and other bytes to 0.
var canonical = [256]byte{
	'A': 'A', 'C': 'C', 'G': 'G', 'T': 'T', 'U': 'T', 'N': 'N', 'R': 'R', 'Y': 'Y',
	'S': 'S', 'W': 'W', 'K': 'K', 'M': 'M', 'B': 'B', 'D': 'D', 'H': 'H', 'V': 'V',
	'a': 'A', 'c': 'C', 'g': 'G', 't': 'T', 'u': 'T', 'n': 'N', 'r': 'R', 'y': 'Y',
	's': 'S', 'w': 'W', 'k': 'K', 'm': 'M', 'b': 'B', 'd': 'D', 'h': 'H', 'v': 'V',
}

// copyBases copies the leading bases of src in canonical form and counts them.
// It may overwrite dst up to the length of src.
func copyBases(dst, src []byte) (n int) {
	const ones = 0x0101010101010101
	for dst = dst[:len(src)]; n < len(src); n++ {
		// Bits 1 and 2 tell A, C, G and T apart. Eight bytes at a time are
		// compared with the letters that those bits imply.
		for n+8 <= len(src) {
			upper := binary.LittleEndian.Uint64(src[n:]) &^ (0x20 * ones)
			isT := upper >> 2 &^ (upper >> 1) & ones
			implied := 'A'*ones ^ upper&(6*ones) ^ isT*('T'^'E')
			binary.LittleEndian.PutUint64(dst[n:], upper)
			if upper != implied {
				n += bits.TrailingZeros64(upper^implied) / 8
				break
			}
			n += 8
		}
		if n == len(src) || canonical[src[n]] == 0 {
			break
		}
		dst[n] = canonical[src[n]]
	}
	return n
}
