//go:build !purego

package crispr

import "genewren/rna/internal/dna"

//go:noescape
func markNEON(marks []uint64, low dna.Plane)

// mark takes a multiple of markBlock words.
func mark(marks []uint64, low dna.Plane) { markNEON(marks, low[:len(marks)+2]) }
