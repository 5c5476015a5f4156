package kernel

import "encoding/binary"

// Pairs is the number of pairs of codons; a pair's index is 64×previous + codon.
const Pairs = 64 * 64

// The functions here go through the pairs of codons in the frame that begins at triplets[0]. Unknown counts as 0.
// They are bound by their table look-ups, so assembly gains nothing.

// twoPairs returns the first two pairs of a frame from one machine word.
func twoPairs(triplets []uint8) (first, second uint64) {
	codons := binary.LittleEndian.Uint64(triplets) & 0x003f_0000_3f00_003f
	pairs := codons<<6 | codons>>24
	return pairs % Pairs, pairs >> 24 % Pairs
}

// pairAt returns the pair that ends at a position.
func pairAt(triplets []uint8, i int) uint {
	return uint(triplets[i-3])%64<<6 | uint(triplets[i])%64
}

// SumPairs sums a table over a frame.
func SumPairs(table *[Pairs]int8, triplets []uint8) (sum int) {
	for ; len(triplets) > 14; triplets = triplets[12:] {
		a, b := twoPairs(triplets)
		c, d := twoPairs(triplets[6:14])
		sum += int(table[a]) + int(table[b]) + int(table[c]) + int(table[d])
	}
	for i := 3; i < len(triplets); i += 3 {
		sum += int(table[pairAt(triplets, i)])
	}
	return sum
}

// SumPairsTwice is SumPairs for two tables at once.
func SumPairsTwice(first, second *[Pairs]int8, triplets []uint8) (firstSum, secondSum int) {
	for ; len(triplets) > 8; triplets = triplets[6:] {
		a, b := twoPairs(triplets)
		firstSum += int(first[a]) + int(first[b])
		secondSum += int(second[a]) + int(second[b])
	}
	for i := 3; i < len(triplets); i += 3 {
		firstSum += int(first[pairAt(triplets, i)])
		secondSum += int(second[pairAt(triplets, i)])
	}
	return firstSum, secondSum
}

// CountPairs adds a weight to the count of each pair of a frame.
func CountPairs(counts *[Pairs]float32, triplets []uint8, weight float32) {
	for ; len(triplets) > 8; triplets = triplets[6:] {
		a, b := twoPairs(triplets)
		counts[a] += weight
		counts[b] += weight
	}
	for i := 3; i < len(triplets); i += 3 {
		counts[pairAt(triplets, i)] += weight
	}
}
