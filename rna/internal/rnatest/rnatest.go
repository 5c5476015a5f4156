// Package rnatest gives the tests of the finders in rna/internal their inputs.
package rnatest

import (
	"math/rand/v2"
	"os"
	"testing"

	"genewren/fasta"
	"genewren/internal/embedded"
	"genewren/rna/internal/dna"
	"genewren/rna/internal/layout"
)

// Section returns a section of the built-in library.
func Section(t testing.TB, section int) string {
	library, err := os.ReadFile("../../library.bin")
	if err != nil {
		t.Fatal(err)
	}
	_, sections, err := embedded.Split(layout.Header, string(library))
	if err != nil {
		t.Fatal(err)
	}
	return sections[section]
}

// Chlamydia returns the example genome.
func Chlamydia(t testing.TB) string {
	records, err := fasta.ReadFile("../../../examples/ctrachomatis.fna.gz")
	if err != nil {
		t.Fatal(err)
	}
	return string(records[0].Bases)
}

// Random returns bases with some share of G and C.
func Random(rng *rand.Rand, n int, gc float64) string {
	bases := make([]byte, n)
	for i := range bases {
		if bases[i] = "AT"[rng.IntN(2)]; rng.Float64() < gc {
			bases[i] = "GC"[rng.IntN(2)]
		}
	}
	return string(bases)
}

// Encode returns both strands of some bases.
func Encode(bases string) *dna.Record {
	var r dna.Record
	r.Encode([]byte(bases))
	return &r
}
