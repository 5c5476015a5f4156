package organism

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestEarlyCodonsEqualPlain(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(1, 3)), new(Scorer)
	for zone := range s.early {
		for c := range s.early[zone] {
			s.early[zone][c] = float32(rng.NormFloat64())
		}
	}
	for range 100 {
		triplets := make([]uint8, 3*len(earlyZone))
		for i := range triplets {
			triplets[i] = uint8(rng.IntN(64))
		}
		if got, want := s.scoreEarly(triplets), s.scoreEarlyPlain(triplets); math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("got %g, want %g", got, want)
		}
	}
}
