package family

// WordLength is the residues in a word, each a letter of the seeds' alphabet.
const WordLength = 8

// Words is a Bloom filter of the words of the families that the lattice cannot find unaided: the
// shortest ones, and those that start at rare codons. It is small enough to try on every open frame.
type Words [1 << wordIndexBits]uint64

const wordIndexBits = 13

// place returns a word's entry of the filter and its three bits there.
func place(word uint32) (index, mask uint64) {
	hash := uint64(word) * 0x9e3779b97f4a7c15
	return hash >> (64 - wordIndexBits), 1<<(hash>>42&63) | 1<<(hash>>36&63) | 1<<(hash>>30&63)
}

// Add adds the words of some residues.
func (w *Words) Add(residues []uint8) {
	var word uint32
	for i, r := range residues {
		if word = word<<4 | uint32(LetterOf[r%32]); i >= WordLength-1 {
			index, mask := place(word)
			w[index] |= mask
		}
	}
}

// has reports whether a word seems to be known.
func (w *Words) has(word uint32) bool {
	index, mask := place(word)
	return w[index]&mask == mask
}

// looksKnown reports whether the frame that begins at triplets[0] has two known words in a
// row. That holds for about 1 random frame in 50. Only every second word need be tried.
func (j *job) looksKnown(triplets []uint8) bool {
	words, letters := j.Words, &j.letters
	var last uint64 // letters, the latest lowest
	for i := 0; i+3 < len(triplets); i += 6 {
		last = last<<8 | uint64(letters[triplets[i]%64])<<4 | uint64(letters[triplets[i+3]%64])
		if i < 3*(WordLength-2) || !words.has(uint32(last)) {
			continue
		}
		if words.has(uint32(last>>4)) || i+6 < len(triplets) && words.has(uint32(last)<<4|uint32(letters[triplets[i+6]%64])) {
			return true
		}
	}
	return false
}
