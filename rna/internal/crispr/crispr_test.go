package crispr

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"genewren/codon"
	"genewren/feature"
	"genewren/rna/internal/dna"
)

func random(rng *rand.Rand, n int) []byte {
	bases := make([]byte, n)
	for i := range bases {
		bases[i] = dna.Letters[rng.IntN(4)]
	}
	return bases
}

func strand(bases []byte) *dna.Strand {
	var r dna.Record
	r.Encode(bases)
	return &r.Forward
}

func find(bases []byte) []feature.Feature {
	return slices.DeleteFunc(new(Finder).Find(nil, strand(bases)), func(f feature.Feature) bool { return f.Probability < 0.5 })
}

// mutated changes n bases, or fewer if a place is drawn twice.
func mutated(rng *rand.Rand, bases []byte, n int) []byte {
	out := slices.Clone(bases)
	for range n {
		i := rng.IntN(len(bases))
		out[i] = dna.Letters[(dna.Code(bases[i])+1+uint8(rng.IntN(3)))%4]
	}
	return out
}

func TestKernelsMarkEveryEqualWord(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	bases := random(rng, 64*64+200)
	for range 60 {
		p := rng.IntN(len(bases) - 200)
		copy(bases[p+40+rng.IntN(100):], bases[p:p+24])
	}
	s := strand(bases)
	for name, kernel := range map[string]func([]uint64, dna.Plane){"chosen": mark, "go": markGo} {
		marks, equal, spare := make([]uint64, 64), 0, 0
		kernel(marks, s.Low[dna.Pad/64:])
		for p := range 64 * len(marks) {
			want := false
			for target := firstTarget; target <= lastTarget; target += targetStep {
				want = want || uint16(s.Low.Window(p)) == uint16(s.Low.Window(p/16*16+target))
			}
			switch marked := marks[p/64]>>(p%64)&1 != 0; {
			case want && !marked:
				t.Fatalf("%s: %d is not marked", name, p)
			case want:
				equal++
			case marked:
				spare++
			}
		}
		if equal < 30 || spare > 2 {
			t.Errorf("%s: %d equal words and %d spare marks", name, equal, spare)
		}
	}
}

func TestEveryPeriodAndPlaceSeeds(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var f Finder
	for period := minPeriod; period <= maxPeriod; period++ {
		for at := range wordLength {
			bases := bytes.Repeat([]byte("N"), at+period+minUnit)
			unit := random(rng, minUnit)
			copy(bases[at:], unit)
			copy(bases[at+period:], unit)
			if f.findPairs(strand(bases)); len(f.pairs) != 1 || f.pairs[0].at != at || f.pairs[0].period != period {
				t.Fatalf("period %d at %d: %+v", period, at, f.pairs)
			}
		}
	}
}

func TestArraysOnEitherStrand(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for trial := range 200 {
		unit, copies := random(rng, 24+rng.IntN(24)), 10+rng.IntN(20)
		array := mutated(rng, unit, 7) // a worn first copy
		for i := 1; i < copies; i++ {
			array = slices.Concat(array, random(rng, 32+rng.IntN(5)), mutated(rng, unit, rng.IntN(5)/4))
		}
		bases := slices.Concat(random(rng, 300), array, random(rng, 300))
		got, other := find(bases), find(codon.ReverseComplement(nil, bases))
		if len(got) != 1 || max(got[0].Start-301, 301-got[0].Start, got[0].End-300-len(array), 300+len(array)-got[0].End) > 1 || !bytes.Contains([]byte(got[0].RepeatUnit), unit) {
			t.Fatalf("trial %d: %+v, want %s at 301 to %d", trial, got, unit, 300+len(array))
		}
		if len(other) != 1 || other[0].Start != len(bases)+1-got[0].End || other[0].Probability != got[0].Probability ||
			other[0].RepeatUnit != string(codon.ReverseComplement(nil, []byte(got[0].RepeatUnit))) {
			t.Fatalf("trial %d: %+v, but on the other strand %+v", trial, got, other)
		}
	}
}

func TestCutCopiesStayWithinTheRecord(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	unit := random(rng, 36)
	array := slices.Clone(unit)
	for range 9 {
		array = slices.Concat(array, random(rng, 33), unit)
	}
	for cut := range len(unit) {
		bases := array[cut : len(array)-cut]
		if got := find(bases); len(got) != 1 || got[0].Start < 1 || got[0].End > len(bases) {
			t.Errorf("less %d bases at each end: %+v in %d", cut, got, len(bases))
		}
	}
}

func TestOtherRepeats(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	unit, spacer := random(rng, 30), random(rng, 36)
	for _, c := range []struct {
		name           string
		copies, arrays int
		unit           []byte
		spacer         func(i int) []byte
	}{
		{"three copies", 3, 1, unit, func(int) []byte { return random(rng, 36) }},
		{"two copies", 2, 0, unit, func(int) []byte { return random(rng, 36) }},
		{"tandem", 20, 0, unit, func(int) []byte { return spacer }},
		{"alike spacers", 20, 0, unit, func(int) []byte { return mutated(rng, spacer, 6) }},
		{"shifted spacers", 20, 0, unit, func(i int) []byte { return slices.Concat(spacer[i*7%36:], spacer[:i*7%36]) }},
		{"long spacers", 4, 0, unit, func(int) []byte { return random(rng, 75) }},
		{"periodic unit", 5, 0, bytes.Repeat([]byte("GGCGCC"), 5), func(int) []byte { return random(rng, 36) }},
		{"gap", 12, 2, unit, func(i int) []byte {
			if i == 5 {
				return bytes.Repeat([]byte("N"), 36)
			}
			return random(rng, 36)
		}},
	} {
		bases := random(rng, 100)
		for i := range c.copies {
			bases = slices.Concat(bases, c.unit, c.spacer(i))
		}
		if got := find(bases); len(got) != c.arrays {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
}
