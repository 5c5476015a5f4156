package fasta

import (
	"bytes"
	"slices"
	"strings"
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

func TestAppendLinesTakesOnlyPlainLines(t *testing.T) {
	text := []byte(strings.Repeat("ACGTTGCAAC", 4) + "\n\nGATTACA\n" + strings.Repeat("CCGGTTAA", 9) + "\nAC")
	for at := range text {
		for b := range 256 {
			src := slices.Clone(text)
			src[at] = byte(b)
			got, lineFeeds := appendLines([]byte("N"), src)
			taken := src[:len(got)-1+lineFeeds]
			if len(bytes.Trim(taken, "ACGT\n")) > 0 || !bytes.Equal(got[1:], bytes.ReplaceAll(taken, []byte("\n"), nil)) {
				t.Fatalf("%q gives %q and %d line feeds", src, got, lineFeeds)
			}
		}
	}
}
