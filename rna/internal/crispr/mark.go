package crispr

import "genewren/rna/internal/dna"

// Copies are first compared by words of 16 bases, in the one bit that tells purines from pyrimidines: it is even at any GC content.
// Each word is compared with those at every eighth base from firstTarget to lastTarget beyond the multiple of 16 at or before it.
// That finds every exact repeat of minUnit bases at any period from minPeriod to maxPeriod.
const (
	wordLength  = 16
	targetStep  = 8
	firstTarget = minPeriod
	lastTarget  = maxPeriod + wordLength - 1
)

// markBlock is the number of words of 64 marks that the vector kernel makes at once.
const markBlock = 4

// markGo sets the bit of each position whose word equals one of its targets. Low begins at the same position as marks, and is 2 words longer.
func markGo(marks []uint64, low dna.Plane) {
	const lowest, highest = 0x0001000100010001, 0x8000800080008000
	for i := range marks {
		var targets [(lastTarget-firstTarget)/targetStep + 1]uint64
		for t := range targets {
			targets[t] = low[i:].Window(firstTarget + t*targetStep - dna.Pad)
		}
		var found uint64
		for shift := range wordLength {
			// A borrow may mark the lane above a true mark too, which costs only a look.
			words, equal := low[i]>>shift|low[i+1]<<1<<(63-shift), uint64(0)
			for _, target := range &targets {
				equal |= (words ^ target - lowest) &^ (words ^ target)
			}
			found |= equal & highest >> (wordLength - 1 - shift)
		}
		marks[i] = found
	}
}
