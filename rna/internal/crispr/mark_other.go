//go:build (!amd64 && !arm64) || purego

package crispr

import "genewren/rna/internal/dna"

func mark(marks []uint64, low dna.Plane) { markGo(marks, low) }
