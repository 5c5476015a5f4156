//go:build !purego

package dna

//go:noescape
func encodeWordsNEON(high, low, unknown []uint64, bases []byte)

func encodeWords(high, low, unknown []uint64, bases []byte) {
	encodeWordsNEON(high, low[:len(high)], unknown[:len(high)], bases[:64*len(high)])
}
