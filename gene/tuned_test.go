package gene

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"genewren/codon"
)

// Each tuned routine against its plain definition, on every short length.

func randomLetters(rng *rand.Rand, letters string, n int) []byte {
	drawn := make([]byte, n)
	for i := range drawn {
		drawn[i] = letters[rng.IntN(len(letters))]
	}
	return drawn
}

func randomTriplets(rng *rand.Rand, n int) []uint8 {
	triplets := make([]uint8, n)
	for i := range triplets {
		triplets[i] = uint8(rng.IntN(64))
	}
	return triplets
}

func TestEncodingEqualsPlain(t *testing.T) {
	rng, code := seeded(1, 1), codeFor(standardTable)
	for n := range 200 {
		bases := randomLetters(rng, "ACGT", n+2)
		if n%2 == 1 {
			bases[rng.IntN(n)] = iupac[rng.IntN(len(iupac))]
		}
		got, want := make([]uint8, 2*n), make([]uint8, 2*n)
		encodeTriplets(got[:n], got[n:], bases, code)
		encodeTripletsPlain(want[:n], want[n:], bases, code)
		if !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", bases, got, want)
		}
	}
}

func TestAmbiguousTripletIsAStopOrStartOnlyIfEveryReadingIs(t *testing.T) {
	for _, c := range []struct {
		triplet     string
		table       int
		stop, start bool
	}{
		{"TAR", 11, true, false}, {"TRA", 11, true, false}, {"TRA", 4, false, false}, {"TAN", 11, false, false},
		{"RTG", 11, false, true}, {"NTG", 11, false, false}, {"NNN", 11, false, false},
	} {
		code := codeFor(c.table)
		got := code.resolve(readings(c.triplet[0]), readings(c.triplet[1]), readings(c.triplet[2]))
		if code.stops.has(got) != c.stop || code.starts.has(got) != c.start {
			t.Errorf("%s under table %d reads as %s", c.triplet, c.table, codon.Name(int(got)))
		}
	}
}

func TestDicodonsEqualPlain(t *testing.T) {
	rng, table := seeded(1, 2), &builtin().tables[gcBins/2]
	for n := range 200 {
		triplets := randomTriplets(rng, n)
		want, wantPeptide := scoreCodonsPlain(&table.Coding, triplets), scoreCodonsPlain(&table.Peptide, triplets)
		generic, peptide := table.score(triplets)
		if alone := scoreCodons(&table.Coding, triplets); alone != want || generic != want || peptide != wantPeptide {
			t.Fatalf("%d triplets: scores %d, %d and %d, want %d, %d and %d", n, alone, generic, peptide, want, want, wantPeptide)
		}
		var counts, wantCounts [dicodons]float32
		countDicodons(&counts, triplets, 0.5)
		for i := 3; i < n; i += 3 {
			wantCounts[64*int(triplets[i-3])+int(triplets[i])] += 0.5
		}
		if counts != wantCounts {
			t.Fatalf("%d triplets: other counts", n)
		}
	}
}

func TestEarlyCodonsEqualPlain(t *testing.T) {
	rng, lib := seeded(1, 3), builtin()
	s := newScreener(lib.tables, builtinWeights, codeFor(standardTable)).newScorer(&lib.panel[0])
	for range 100 {
		triplets := randomTriplets(rng, 3*len(earlyZone))
		if got, want := s.scoreEarly(triplets), s.scoreEarlyPlain(triplets); math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("got %g, want %g", got, want)
		}
	}
}

func TestFastLogarithmAndExponential(t *testing.T) {
	for x := float32(-80); x <= 80; x += 0.0137 {
		exact := math.Exp(float64(x))
		if math.Abs(float64(exp(x))/exact-1) > 1e-4 || math.Abs(float64(ln(float32(exact))-x)) > 2e-5 {
			t.Fatalf("at %g: exp is %g for %g, and ln gives back %g", x, exp(x), exact, ln(float32(exact)))
		}
	}
}

func TestLeastRotationIsTheLeast(t *testing.T) {
	rng := seeded(1, 4)
	for range 2000 {
		circle := randomLetters(rng, "AC", 1+rng.IntN(14))
		rotated := func(origin int) []byte { return slices.Concat(circle[origin:], circle[:origin]) }
		least := rotated(leastRotation(circle))
		for origin := range circle {
			if bytes.Compare(rotated(origin), least) < 0 {
				t.Fatalf("%s: %s comes before %s", circle, rotated(origin), least)
			}
		}
	}
}

// With tables that score nothing and a large weight for any gene, the scan prunes nothing.
func TestScanFindsEveryStartOfEveryOpenFrame(t *testing.T) {
	rng, code := seeded(1, 5), codeFor(standardTable)
	tables, w := *builtin().tables, builtinWeights
	for bin := range tables {
		tables[bin].Coding, tables[bin].Peptide = [dicodons]int8{}, [dicodons]int8{}
	}
	w.Gene = 100
	sc, total := newScreener(&tables, w, code), 0
	for range 50 {
		s := stretch{bases: randomLetters(rng, "ACGT", 60+rng.IntN(3000))}
		s.encode(newCrew(1), code)
		var got, want [][2]int32
		for _, h := range sc.scan(nil, &s, 0, 0, s.length()) {
			got = append(got, [2]int32{h.at, h.stop})
		}
		is := func(at int32, codons ...string) bool { return slices.Contains(codons, string(s.bases[at:at+3])) }
		for stop := int32(0); stop+3 <= s.length(); stop++ {
			for at := stop - 3; is(stop, "TAA", "TAG", "TGA") && at >= 0 && !is(at, "TAA", "TAG", "TGA"); at -= 3 {
				if stop+3-at >= minGeneBases && is(at, "ATG", "GTG", "TTG") {
					want = append(want, [2]int32{at, stop})
				}
			}
		}
		if total += len(want); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	if total < 500 {
		t.Errorf("only %d candidates were compared", total)
	}
}
