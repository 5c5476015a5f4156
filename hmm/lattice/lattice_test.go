package lattice

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomLattice(rng *rand.Rand, segments int, span int32, spread float64) Plain {
	p := Plain{Gaps: &Gaps{MaxOverlap: rng.Int32N(8)}}
	entries := p.Gaps.MaxOverlap + 1 + rng.Int32N(12)
	for before := range Classes {
		for after := range Classes {
			for range entries {
				p.Gaps.Odds[before][after] = append(p.Gaps.Odds[before][after], float32(math.Exp(2*rng.NormFloat64())))
			}
		}
	}
	for range segments {
		begin := rng.Int32N(span)
		p.Segments = append(p.Segments, Segment{begin, begin + 1 + rng.Int32N(20), uint8(rng.IntN(Classes)), float32(spread * rng.NormFloat64())})
	}
	return p
}

func parseWeight(p Plain, parse []int) float64 {
	weight := 0.0
	for n, s := range parse {
		weight += float64(p.Segments[s].Weight)
		if n > 0 {
			weight += p.logGap(parse[n-1], s)
		}
	}
	return weight
}

func latticeClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func latticeSameCounts(t *testing.T, got, want *GapCounts) {
	t.Helper()
	for before := range want {
		for after := range want[before] {
			for at, count := range want[before][after] {
				latticeClose(t, "gap count", got[before][after][at], count)
			}
		}
	}
}

func TestPlainEqualsEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		p := randomLattice(rng, rng.IntN(10), 50, 2)
		total, best := 0.0, 0.0
		mass, counts := make([]float64, len(p.Segments)), p.Gaps.NewCounts()
		var parses [][]int
		var extend func(parse []int)
		extend = func(parse []int) {
			parses = append(parses, parse)
			total += math.Exp(parseWeight(p, parse))
			best = max(best, parseWeight(p, parse))
			for next := range p.Segments {
				if len(parse) == 0 || p.gap(parse[len(parse)-1], next) >= 0 {
					extend(append(parse[:len(parse):len(parse)], next))
				}
			}
		}
		extend(nil)
		for _, parse := range parses {
			share := math.Exp(parseWeight(p, parse)) / total
			for n, s := range parse {
				mass[s] += share
				if n > 0 {
					counts[p.Segments[parse[n-1]].Class][p.Segments[s].Class][p.gap(parse[n-1], s)] += share
				}
			}
		}

		_, forward := p.Forward()
		_, backward := p.Backward()
		parse, viterbi := p.Viterbi()
		posteriors, gotCounts := p.Posteriors()
		latticeClose(t, "forward", forward, math.Log(total))
		latticeClose(t, "backward", backward, math.Log(total))
		latticeClose(t, "Viterbi", viterbi, best)
		latticeClose(t, "weight of the Viterbi parse", parseWeight(p, parse), best)
		latticeSameCounts(t, gotCounts, counts)
		for s := range mass {
			latticeClose(t, "posterior", posteriors[s], mass[s])
		}
	}
}

func TestEqualsPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var lattice Lattice
	for round := range 90 {
		// The widest spread takes single weights far outside float64.
		p := randomLattice(rng, rng.IntN(130), 20+rng.Int32N(600), []float64{2, 80, 2000}[round%3])
		lattice.Link(p.Segments)
		posteriors, counts := make([]float64, len(p.Segments)), p.Gaps.NewCounts()
		forward, backward := lattice.Posteriors(p.Gaps, posteriors, counts)
		parse, viterbi := lattice.Viterbi(p.Gaps)

		_, total := p.Forward()
		_, best := p.Viterbi()
		wantPosteriors, wantCounts := p.Posteriors()
		latticeClose(t, "forward", forward, total)
		latticeClose(t, "backward", backward, total)
		latticeClose(t, "Viterbi", viterbi, best)
		latticeClose(t, "weight of the Viterbi parse", parseWeight(p, parse), best)
		latticeSameCounts(t, counts, wantCounts)
		for s := range posteriors {
			latticeClose(t, "posterior", posteriors[s], wantPosteriors[s])
		}
	}
}

func TestOverlapStaysUnderHalf(t *testing.T) {
	gaps := &Gaps{MaxOverlap: 8}
	flat := []float32{1, 1, 1, 1, 1, 1, 1, 1, 1}
	gaps.Odds = [Classes][Classes][]float32{{flat, flat}, {flat, flat}}
	for overlap, want := range map[int32]int{4: 2, 5: 1} {
		var lattice Lattice
		lattice.Link([]Segment{{0, 10, 0, 1}, {10 - overlap, 40, 1, 1}})
		if parse, _ := lattice.Viterbi(gaps); len(parse) != want {
			t.Errorf("overlap %d of 10: parse %v, want %d segments", overlap, parse, want)
		}
	}
}
