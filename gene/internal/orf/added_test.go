package orf

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAppendFramesAgreesWithAWalk(t *testing.T) {
	rng, code, seen := rand.New(rand.NewPCG(1, 1)), CodeFor(StandardTable), 0
	for range 300 {
		s := Stretch{Bases: make([]byte, 60+rng.IntN(600))}
		letters := [...]string{"ACGT", "ACCCGGGT", "AATTG"}[rng.IntN(3)]
		for i := range s.Bases {
			s.Bases[i] = letters[rng.IntN(len(letters))]
		}
		s.Encode(code)
		strand, from := &s.Strands[0], rng.Int32N(s.Length())
		to := from + rng.Int32N(s.Length()-from+1)
		var want []Frame
		for stop := from; stop+3 <= to; stop++ {
			start := stop
			for at := stop - 3; code.Stops.Has(strand.At(stop)) && at >= from && !code.Stops.Has(strand.At(at)); at -= 3 {
				if code.starts.Has(strand.At(at)) {
					start = at
				}
			}
			if stop+3-start >= LeastFrameBases {
				want = append(want, Frame{start, stop})
			}
		}
		got := strand.AppendFrames(nil, from, to)
		slices.SortFunc(got, func(a, b Frame) int { return int(a.Stop - b.Stop) })
		if seen += len(want); !slices.Equal(got, want) {
			t.Fatalf("from %d to %d of %s\ngot  %v\nwant %v", from, to, s.Bases, got, want)
		}
	}
	if seen < 100 {
		t.Errorf("only %d frames were checked", seen)
	}
}
