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

// RunningSums is room for the results of RunPairs.
type RunningSums []int32

// pairBlock is the number of pairs that are summed at a time.
const pairBlock = 8

// Overrun is how far beyond its end RunPairs may read a slice of triplets.
const Overrun = 32

// reserve returns the sums of a frame, and all that is written with them.
func (r *RunningSums) reserve(triplets []uint8) (sums, written []int32) {
	codons := (len(triplets) + 2) / 3
	if len(*r) < codons+pairBlock {
		*r = make([]int32, 2*(codons+pairBlock))
	}
	return (*r)[:codons], (*r)[1:][:(codons+pairBlock-2)&^(pairBlock-1)]
}

// RunPairs returns the sum of a table up to each codon of a frame, which is 0 for the first.
func RunPairs(room *RunningSums, table *[Pairs]int8, triplets []uint8) []int32 {
	sums, written := room.reserve(triplets)
	runPairsGo(written, table, triplets[:len(triplets)+Overrun])
	return sums
}

// RunPairsTwice is RunPairs for two tables at once.
func RunPairsTwice(room, secondRoom *RunningSums, table, second *[Pairs]int8, triplets []uint8) (sums, secondSums []int32) {
	return RunPairs(room, table, triplets), RunPairs(secondRoom, second, triplets)
}

func runPairsGo(sums []int32, table *[Pairs]int8, triplets []uint8) {
	var sum int32
	for ; len(sums) >= 4; sums, triplets = sums[4:], triplets[12:] {
		a, b := twoPairs(triplets[:14])
		c, d := twoPairs(triplets[6:14])
		sums[0] = sum + int32(table[a])
		sums[1] = sums[0] + int32(table[b])
		sums[2] = sums[1] + int32(table[c])
		sum = sums[2] + int32(table[d])
		sums[3] = sum
	}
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
