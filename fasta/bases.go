package fasta

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"genewren/feature"
)

// canonical maps each spelling of a base to upper-case DNA, and other bytes to 0.
var canonical = [256]byte{
	'A': 'A', 'C': 'C', 'G': 'G', 'T': 'T', 'U': 'T', 'N': 'N', 'R': 'R', 'Y': 'Y',
	'S': 'S', 'W': 'W', 'K': 'K', 'M': 'M', 'B': 'B', 'D': 'D', 'H': 'H', 'V': 'V', 'X': 'N',
	'a': 'A', 'c': 'C', 'g': 'G', 't': 'T', 'u': 'T', 'n': 'N', 'r': 'R', 'y': 'Y',
	's': 'S', 'w': 'W', 'k': 'K', 'm': 'M', 'b': 'B', 'd': 'D', 'h': 'H', 'v': 'V', 'x': 'N',
}

const lowerCaseBit = 'a' - 'A'

// appendBases appends the leading bases of src in canonical form, or in their own case if keepCase is set.
func appendBases(dst, src []byte, keepCase bool) []byte {
	dst = slices.Grow(dst, len(src))
	added := dst[len(dst):cap(dst)]
	added = added[:copyBases(added, src)]
	for i := 0; keepCase && i < len(added); i++ {
		added[i] |= src[i] & lowerCaseBit
	}
	return dst[:len(dst)+len(added)]
}

// appendLines appends the leading bases of src as long as they are plain lines, as nearly all are: upper-case A, C, G and T, and
// line feeds, which it counts. It may stop sooner.
func appendLines(dst, src []byte) (_ []byte, lineFeeds int) {
	dst = slices.Grow(dst, len(src))
	bases, lineFeeds := copyLines(dst[len(dst):len(dst)+len(src)], src)
	return dst[:len(dst)+bases], lineFeeds
}

// raiseCase makes bases upper case, and returns the runs that were not.
func raiseCase(bases []byte) (runs []feature.Part) {
	for i := 0; i < len(bases); i++ {
		start := i
		for ; i < len(bases) && bases[i]&lowerCaseBit != 0; i++ {
			bases[i] &^= lowerCaseBit
		}
		if i > start {
			runs = append(runs, feature.Part{Start: start + 1, End: i})
		}
	}
	return runs
}

// copyBases copies the leading bases of src in canonical form and counts them.
// It may overwrite dst up to the length of src.
func copyBases(dst, src []byte) (n int) {
	const ones = 0x0101010101010101
	for dst = dst[:len(src)]; n < len(src); n++ {
		// Bits 1 and 2 tell A, C, G and T apart. Eight bytes at a time are
		// compared with the letters that those bits imply.
		for n+8 <= len(src) {
			upper := binary.LittleEndian.Uint64(src[n:]) &^ (lowerCaseBit * ones)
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
