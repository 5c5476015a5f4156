package hmm

import (
	"math"
	"math/rand/v2"
)

// Categorical emits symbols 0, 1, 2, …. Row k is their distribution in state k.
type Categorical [][]float64

// States implements Emission.
func (c Categorical) States() int { return len(c) }

func (c Categorical) has(x float64) bool {
	return x >= 0 && x < float64(len(c[0])) && x == math.Trunc(x)
}

// LogProbs implements Emission.
func (c Categorical) LogProbs(x float64, logs []float64) {
	known := c.has(x)
	for k, row := range c {
		logs[k] = math.Inf(-1)
		if known {
			logs[k] = logOf(row[int(x)])
		}
	}
}

// Draw implements Emission.
func (c Categorical) Draw(state int, r *rand.Rand) float64 {
	return float64(drawIndex(c[state], r))
}

// Jitter implements Emission.
func (c Categorical) Jitter(r *rand.Rand) Emission {
	jittered := make(Categorical, len(c))
	for k, row := range c {
		jittered[k] = jitterRow(row, r)
	}
	return jittered
}

// NewTally implements Emission.
func (c Categorical) NewTally() Tally {
	return &categoricalTally{c, newMatrix(len(c), len(c[0]))}
}

type categoricalTally struct {
	previous Categorical
	counts   [][]float64
}

func (t *categoricalTally) Add(x float64, weights []float64) {
	if t.previous.has(x) {
		for k, weight := range weights {
			t.counts[k][int(x)] += weight
		}
	}
}

func (t *categoricalTally) Merge(other Tally) {
	for k, row := range other.(*categoricalTally).counts {
		addTo(t.counts[k], row)
	}
}

func (t *categoricalTally) Estimate(pseudocount float64) Emission {
	estimate := make(Categorical, len(t.counts))
	for k, row := range t.counts {
		estimate[k] = proportions(row, pseudocount, t.previous[k])
	}
	return estimate
}
