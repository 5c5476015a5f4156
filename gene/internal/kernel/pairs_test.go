package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestPairsEqualPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var first, second [Pairs]int8
	for pair := range first {
		first[pair], second[pair] = int8(rng.Uint32()), int8(rng.Uint32())
	}
	for n := range 200 {
		triplets := make([]uint8, n)
		fillTriplets(rng, triplets)
		var want [2]int
		var counts, wantCounts [Pairs]float32
		for i := 3; i < n; i += 3 {
			pair := 64*int(triplets[i-3]%64) + int(triplets[i]%64)
			want[0], want[1] = want[0]+int(first[pair]), want[1]+int(second[pair])
			wantCounts[pair] += 0.5
		}
		a, b := SumPairsTwice(&first, &second, triplets)
		if alone := SumPairs(&first, triplets); alone != want[0] || [2]int{a, b} != want {
			t.Fatalf("%d triplets: sums %d, %d and %d, want %d", n, alone, a, b, want)
		}
		if CountPairs(&counts, triplets, 0.5); counts != wantCounts {
			t.Fatalf("%d triplets: other counts", n)
		}
	}
}

func TestTripletsEqualPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for n := range 200 {
		bases, numbers := make([]byte, n+2), make([]uint8, n+2)
		for i := range bases {
			numbers[i] = uint8(rng.IntN(4))
			bases[i] = "ACGT"[numbers[i]]
		}
		bad := rng.IntN(3*n + 1)
		if bad < len(bases) {
			bases[bad] = "Naq\xc1\x00\xff"[rng.IntN(6)]
		}
		if got, want := PlainBases(bases), min(len(bases), bad)/TripletBlock*TripletBlock; got != want {
			t.Fatalf("%q has %d plain bases, want %d", bases, got, want)
		}
		forward, reverse := make([]uint8, n), make([]uint8, n)
		done := Triplets(forward, reverse, bases)
		if want := max(0, min(n, bad-2)) / TripletBlock * TripletBlock; done != want {
			t.Fatalf("%q: %d positions are done, want %d", bases, done, want)
		}
		for i := range done {
			a, b, c := numbers[i], numbers[i+1], numbers[i+2]
			if forward[i] != a<<4|b<<2|c || reverse[n-1-i] != (c<<4|b<<2|a)^63 {
				t.Fatalf("%q: position %d is %d and %d", bases, i, forward[i], reverse[n-1-i])
			}
		}
	}
}
