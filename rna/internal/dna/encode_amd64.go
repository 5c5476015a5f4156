//go:build !purego

package dna

import "golang.org/x/sys/cpu"

//go:noescape
func encodeWordsAVX2(high, low, unknown []uint64, bases []byte)

func encodeWords(high, low, unknown []uint64, bases []byte) {
	if cpu.X86.HasAVX2 {
		encodeWordsAVX2(high, low[:len(high)], unknown[:len(high)], bases[:64*len(high)])
	} else {
		encodeWordsGo(high, low, unknown, bases)
	}
}
