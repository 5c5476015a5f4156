package fasta

import (
	"bytes"
	"testing"
)

func copyBasesPlainly(src []byte) (bases []byte) {
	for _, b := range src {
		if canonical[b] == 0 {
			break
		}
		bases = append(bases, canonical[b])
	}
	return bases
}

func TestCopyBasesWithEveryByteInEveryPlace(t *testing.T) {
	const text = "ACGTacgtTTGGCCAAtGcAN"
	for length := range len(text) + 1 {
		for at := range length {
			for b := range 256 {
				src, dst := []byte(text[:length]), make([]byte, length)
				src[at] = byte(b)
				if got, want := dst[:copyBases(dst, src)], copyBasesPlainly(src); !bytes.Equal(got, want) {
					t.Fatalf("%q gives %q, want %q", src, got, want)
				}
			}
		}
	}
}
