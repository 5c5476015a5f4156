package chain

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"genewren/hmm/internal/vector"
)

// randomChain links each state to those that onward gives.
func randomChain(r *rand.Rand, states int, onward func(k int) []int) (m Matrix) {
	for k := range states {
		for _, l := range slices.Compact(slices.Sorted(slices.Values(onward(k)))) {
			m.Append(l, 0.1+r.Float64())
		}
		m.EndRow()
		vector.Scale(m.RowValues(k), 1/vector.Sum(m.RowValues(k)))
	}
	return m
}

func expectSame(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b)+1e-300 }) {
		t.Fatalf("%s: %.5g, want %.5g", what, got[:min(len(got), 9)], want[:min(len(want), 9)])
	}
}

func TestStationaryOfTenThousandStates(t *testing.T) {
	const n = 10_000
	r := rand.New(rand.NewPCG(1, 1))
	for name, onward := range map[string]func(int) []int{
		"ring":          func(k int) []int { return []int{k, (k + 1) % n} },
		"left to right": func(k int) []int { return []int{k, min(k+1, n-1)} },
		"drift":         func(k int) []int { return []int{max(k-1, 0), min(k+1, n-1), min(k+2, n-1)} },
		"hub": func(k int) []int {
			if k == n/2 {
				return r.Perm(n)
			}
			return []int{k, n / 2}
		},
	} {
		m := randomChain(r, n, onward)
		delta, err := m.Stationary()
		if err != nil || !vector.IsDistribution(delta) {
			t.Fatal(name, err)
		}
		expectSame(t, name, m.Step(delta), delta)
	}
	m := randomChain(r, n, func(k int) []int { return []int{k, min(k+2, n-2+k%2)} })
	if _, err := m.Stationary(); !errors.Is(err, ErrSeveralStationary) {
		t.Errorf("two chains side by side give %v", err)
	}
	if _, _, err := m.Power(math.MaxInt); err == nil {
		t.Error("a power that would take years is not refused")
	}
}

func TestPotentialSolvesItsEquation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 80; n++ {
		m := randomChain(r, n, func(k int) []int { return []int{min(k+1, n-1), r.IntN(n), r.IntN(n)} })
		e, _ := m.eliminate()
		rewards, mean := make([]float64, n), 0.0
		for k, share := range e.stationary() {
			rewards[k] = r.Float64()
			mean += share * rewards[k]
		}
		for k := range rewards {
			rewards[k] -= mean
		}
		h := e.potential(rewards)
		for k, next := range new(m.Transposed()).Step(h) {
			if math.Abs(h[k]-rewards[k]-next) > 1e-9 {
				t.Fatalf("%d states: h[%d] = %g, want %g", n, k, h[k], rewards[k]+next)
			}
		}
	}
}

func TestPowerEqualsRepeatedSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	m := randomChain(r, 3, func(k int) []int { return []int{(k + 1) % 3} })
	for _, m := range []Matrix{m, randomChain(r, 3, func(k int) []int { return []int{k, r.IntN(3)} })} {
		want := []float64{0.2, 0.8, 0}
		for steps := range 300 {
			power, times, _ := m.Power(steps)
			expectSame(t, "distribution", power.Steps([]float64{0.2, 0.8, 0}, times), want)
			want = m.Step(want)
		}
	}
}
