//go:build (!amd64 && !arm64) || purego

package dna

func encodeWords(high, low, unknown []uint64, bases []byte) { encodeWordsGo(high, low, unknown, bases) }
