package orf

// isTandemRepeat reports whether under half of the runs of four codons in a frame
// are distinct. A frame with repeatFreeWords distinct runs is a protein whatever
// else it repeats, which also bounds the work.
func isTandemRepeat(triplets []uint8) bool {
	const hashBits = 12
	var seen [1 << hashBits / 64]uint64
	words := len(triplets)/3 - 3
	enough := uint64(min(repeatFreeWords, words/2))
	word := uint32(triplets[0])<<16 | uint32(triplets[3])<<8 | uint32(triplets[6])
	var distinct uint64
	for i := 9; i < len(triplets) && distinct < enough; i += 3 {
		word = word<<8 | uint32(triplets[i])
		hash := word * 0x9e3779b1 >> (32 - hashBits)
		distinct += ^seen[hash/64] >> (hash % 64) & 1
		seen[hash/64] |= 1 << (hash % 64)
	}
	return distinct < enough
}
