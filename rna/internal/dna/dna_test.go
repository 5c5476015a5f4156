package dna

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPlanesHoldBothStrands(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var r Record // reused, so that what a longer record left behind would show
	for _, n := range []int{1000, 0, 1, 63, 64, 65, 128, 150, 700} {
		bases := make([]byte, n)
		want := slices.Repeat([]uint8{Unknown}, n+2*Pad)
		for i := range bases {
			bases[i] = "ACGTACGTACGTNRYSWKMBDHV"[rng.IntN(23)]
			want[Pad+i] = Code(bases[i])
		}
		r.Encode(bases)
		for _, s := range []*Strand{&r.Forward, &r.Reverse} {
			if got := s.AppendCodes(nil, -Pad, n+Pad); !slices.Equal(got, want) {
				t.Fatalf("%d bases: codes %v, want %v", n, got, want)
			}
			for i, code := range want {
				if s.At(i-Pad) != code {
					t.Fatalf("%d bases: At(%d) = %d, want %d", n, i-Pad, s.At(i-Pad), code)
				}
				if code != Unknown {
					want[i] = 3 - code
				}
			}
			slices.Reverse(want)
		}
	}
}

func TestKernelMatchesGoOnEveryByte(t *testing.T) {
	bases := make([]byte, 256)
	for i := range bases {
		bases[i] = byte(i)
	}
	var got, want [3][4]uint64
	encodeWords(got[0][:], got[1][:], got[2][:], bases)
	encodeWordsGo(want[0][:], want[1][:], want[2][:], bases)
	if got != want {
		t.Errorf("planes %x, want %x", got, want)
	}
}
