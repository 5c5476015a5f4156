package orf

import "encoding/binary"

// Dicodons is the number of codon pairs; a pair's index is 64×previous + codon.
const Dicodons = 64 * 64

// The functions here go through the pairs of codons in the frame that begins at
// triplets[0]. They take a sixth of a run, so they read two pairs from each machine word.

// twoPairs returns the first two pairs of a frame in eight triplet positions.
func twoPairs(triplets []uint8) (first, second uint64) {
	codons := binary.LittleEndian.Uint64(triplets) & 0x003f_0000_3f00_003f
	pairs := codons<<6 | codons>>24
	return pairs % Dicodons, pairs >> 24 % Dicodons
}

// pairAt returns the pair that ends at a position.
func pairAt(triplets []uint8, i int) uint {
	return uint(triplets[i-3])%64<<6 | uint(triplets[i])%64
}

// ScoreCodons sums a table over a frame.
func ScoreCodons(table *[Dicodons]int8, triplets []uint8) (score int) {
	for ; len(triplets) > 14; triplets = triplets[12:] {
		a, b := twoPairs(triplets)
		c, d := twoPairs(triplets[6:14])
		score += int(table[a]) + int(table[b]) + int(table[c]) + int(table[d])
	}
	return score + scoreCodonsPlain(table, triplets)
}

func scoreCodonsPlain(table *[Dicodons]int8, triplets []uint8) (score int) {
	for i := 3; i < len(triplets); i += 3 {
		score += int(table[pairAt(triplets, i)])
	}
	return score
}

// score is scoreCodons for both tables at once.
func (t *GCTable) score(triplets []uint8) (generic, peptide int) {
	for ; len(triplets) > 8; triplets = triplets[6:] {
		a, b := twoPairs(triplets)
		generic += int(t.Coding[a]) + int(t.Coding[b])
		peptide += int(t.Peptide[a]) + int(t.Peptide[b])
	}
	for i := 3; i < len(triplets); i += 3 {
		generic += int(t.Coding[pairAt(triplets, i)])
		peptide += int(t.Peptide[pairAt(triplets, i)])
	}
	return generic, peptide
}

func CountDicodons(counts *[Dicodons]float32, triplets []uint8, weight float32) {
	for ; len(triplets) > 8; triplets = triplets[6:] {
		a, b := twoPairs(triplets)
		counts[a] += weight
		counts[b] += weight
	}
	for i := 3; i < len(triplets); i += 3 {
		counts[pairAt(triplets, i)] += weight
	}
}
