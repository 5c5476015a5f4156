//go:build !purego

package crispr

import (
	"golang.org/x/sys/cpu"

	"genewren/rna/internal/dna"
)

//go:noescape
func markAVX2(marks []uint64, low dna.Plane)

// mark takes a multiple of markBlock words.
func mark(marks []uint64, low dna.Plane) {
	if cpu.X86.HasAVX2 {
		markAVX2(marks, low[:len(marks)+2])
	} else {
		markGo(marks, low)
	}
}
