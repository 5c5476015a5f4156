package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"genewren/hmm/internal/vector"
)

// eachPath calls visit with every path of a length.
func eachPath(states, length int, visit func(path []int)) {
	path := make([]int, length)
	for {
		visit(path)
		i := 0
		for ; i < length && path[i] == states-1; i++ {
			path[i] = 0
		}
		if i == length {
			return
		}
		path[i]++
	}
}

// bestByEnumeration returns the largest log P(x, path).
func bestByEnumeration(m *Model, x Sequence) float64 {
	best := math.Inf(-1)
	eachPath(m.States(), x.Len(), func(path []int) { best = max(best, pathLogProb(m, x, path)) })
	return best
}

// countByEnumeration weighs every path by its probability.
func countByEnumeration(m *Model, x Sequence) (posterior [][]float64, counts *Counts) {
	best, total := bestByEnumeration(m, x), 0.0
	eachPath(m.States(), x.Len(), func(path []int) { total += math.Exp(pathLogProb(m, x, path) - best) })
	posterior, counts = vector.NewTable(x.Len(), m.States()), NewCounts(m)
	counts.LogLikelihood = best + math.Log(total)
	eachPath(m.States(), x.Len(), func(path []int) {
		weight := math.Exp(pathLogProb(m, x, path)-best) / total
		counts.Initial[path[0]] += weight
		for i, state := range path {
			posterior[i][state] += weight
			if i > 0 && weight > 0 {
				counts.Transition.Values[m.Transition.Index(path[i-1], state)] += weight
			}
		}
	})
	for i, weights := range posterior {
		if !math.IsNaN(x.At(i)) {
			counts.Emission.Add(x.At(i), 0, weights)
		}
	}
	return posterior, counts
}

func TestPlainEqualsEnumerationOfAllPaths(t *testing.T) {
	impossibles := 0
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := randomShape(r, 1, 2, 3, 4)
		m := randomModel(r, s)
		// Drawn from another model, so that some are impossible.
		x := randomSequence(r, randomModel(r, s), 1+r.IntN(5), s.missing)
		plain := NewPlain(m)
		_, forward := plain.Forward(x)
		_, backward := plain.Backward(x)
		path, viterbi, err := plain.Viterbi(x)

		best := bestByEnumeration(m, x)
		if vector.Impossible(best) {
			impossibles++
			expectNear(t, "totals", 0, numbers(forward, backward, viterbi), numbers(best, best, best))
			first := 0
			for !vector.Impossible(bestByEnumeration(m, x.Slice(0, first+1))) {
				first++
			}
			expectImpossibleAt(t, err, first)
			expectImpossibleAt(t, plain.Expect(x, NewCounts(m)), first)
			continue
		}
		wantPosterior, want := countByEnumeration(m, x)
		expectNear(t, "totals", 1e-11, numbers(forward, backward, viterbi, pathLogProb(m, x, path.States())),
			numbers(want.LogLikelihood, want.LogLikelihood, best, best))
		posterior, _ := plain.Posterior(x)
		expectNear(t, "posterior", 1e-10, flattened(posterior), flattened(wantPosterior))
		got := NewCounts(m)
		if err := plain.Expect(x, got); err != nil {
			t.Fatal(err)
		}
		expectSameCounts(t, 1e-10, got, want)
	}
	if impossibles < 10 {
		t.Errorf("only %d sequences were impossible", impossibles)
	}
}

func expectImpossibleAt(t *testing.T, err error, position int) {
	t.Helper()
	if e, ok := errors.AsType[*ImpossibleError](err); !ok || e.Position != position {
		t.Fatalf("error %v, want an impossible position %d", err, position+1)
	}
}
