package hmm

import (
	"math"

	"genewren/hmm/chain"
	"genewren/hmm/internal/vector"
)

// Plain runs the textbook algorithms in log space, with whole tables in
// memory. It defines what Engine must return.
type Plain struct {
	model    *Model
	initial  []float64    // log π
	outOf    chain.Matrix // log a(k, l) in row k
	into     chain.Matrix // log a(k, l) in row l
	logProbs func(x float64, logs []float64)
}

// NewPlain prepares a valid model.
func NewPlain(m *Model) *Plain {
	outOf := m.Transition.With(vector.Logs(m.Transition.Values))
	return &Plain{m, vector.Logs(m.Initial), outOf, outOf.Transposed(), logProbsOf(m.Emission)}
}

// emitted returns log e(k, x) for each state k.
func (p *Plain) emitted(x float64) []float64 {
	logs := make([]float64, len(p.initial))
	p.logProbs(x, logs)
	return logs
}

// logStep sets each next[i] to log Σ exp(current[j] + matrix(i, j)).
func logStep(next, current []float64, matrix *chain.Matrix) {
	var terms []float64
	for i := range next {
		columns, logs := matrix.Row(i)
		terms = terms[:0]
		for at, j := range columns {
			terms = append(terms, current[j]+logs[at])
		}
		next[i] = vector.LogSum(terms)
	}
}

// Forward returns log P(x[0..i], state k at i) at [i][k], and log P(x).
func (p *Plain) Forward(x Sequence) (table [][]float64, logLikelihood float64) {
	table = vector.NewTable(x.Len(), len(p.initial))
	for i, row := range table {
		if i == 0 {
			copy(row, p.initial)
		} else {
			logStep(row, table[i-1], &p.into)
		}
		vector.Add(row, p.emitted(x.At(i)))
	}
	if x.Len() == 0 {
		return table, 0
	}
	return table, vector.LogSum(table[x.Len()-1])
}

// Backward returns log P(x[i+1..] | state k at i) at [i][k], and log P(x).
func (p *Plain) Backward(x Sequence) (table [][]float64, logLikelihood float64) {
	table = vector.NewTable(x.Len(), len(p.initial))
	for i := x.Len() - 1; i >= 0; i-- {
		rest := p.emitted(x.At(i))
		vector.Add(rest, table[i])
		if i == 0 {
			vector.Add(rest, p.initial)
			return table, vector.LogSum(rest)
		}
		logStep(table[i-1], rest, &p.outOf)
	}
	return table, 0
}

// bestBefore returns the likeliest state to precede state l, given the scores of
// the previous position, and the score by way of it. A tie goes to l itself, or else to the first.
func (p *Plain) bestBefore(l int, scores []float64) (best int, top float64) {
	states, logs := p.into.Row(l)
	best, top = l, math.Inf(-1)
	for at, k := range states {
		if score := scores[k] + logs[at]; score > top || score == top && int(k) == l {
			best, top = int(k), score
		}
	}
	return best, top
}

// Viterbi returns the likeliest path and log P(x, path).
func (p *Plain) Viterbi(x Sequence) (path Path, logProb float64, err error) {
	scores := vector.NewTable(x.Len(), len(p.initial))
	state := 0
	for i, row := range scores {
		copy(row, p.initial)
		if i > 0 {
			for l := range row {
				_, row[l] = p.bestBefore(l, scores[i-1])
			}
		}
		vector.Add(row, p.emitted(x.At(i)))
		state = vector.ArgMax(row)
		if logProb = row[state]; vector.Impossible(logProb) {
			return Path{}, logProb, &ImpossibleError{Position: i}
		}
	}
	path = newPath(x.Len(), len(p.initial))
	for i := x.Len() - 1; i >= 0; i-- {
		path.set(i, state)
		if i > 0 {
			state, _ = p.bestBefore(state, scores[i-1])
		}
	}
	return path, logProb, nil
}

// Posterior returns P(state k at i | x) at [i][k].
func (p *Plain) Posterior(x Sequence) ([][]float64, error) {
	table, _ := p.Forward(x)
	backward, _ := p.Backward(x)
	for i, row := range table {
		if vector.Impossible(row[vector.ArgMax(row)]) {
			return nil, &ImpossibleError{Position: i}
		}
	}
	for i, row := range table {
		vector.Add(row, backward[i])
		vector.SoftMax(row)
	}
	return table, nil
}

// pairPosterior sets xi to P(state k at i, state l at i+1 | x), for each transition
// out of some states, and returns that part of it. forward is the forward row of i,
// and rest the backward row of i+1 with its emission; each may be off by a constant.
func (p *Plain) pairPosterior(xi, forward, rest []float64, states span) []float64 {
	starts := p.outOf.Starts
	for k := states.from; k < states.to; k++ {
		for at := starts[k]; at < starts[k+1]; at++ {
			xi[at] = math.Inf(-1)
			if l := int(p.outOf.Columns[at]); states.has(l) {
				xi[at] = forward[k] + p.outOf.Values[at] + rest[l]
			}
		}
	}
	xi = xi[starts[states.from]:starts[states.to]]
	vector.SoftMax(xi)
	return xi
}

// Expect adds the expected counts of x to c: the first half of a Baum-Welch
// iteration. Counts.Estimate is the second.
func (p *Plain) Expect(x Sequence, c *Counts) error {
	posterior, err := p.Posterior(x)
	if err != nil {
		return err
	}
	forward, logLikelihood := p.Forward(x)
	backward, _ := p.Backward(x)
	c.LogLikelihood += logLikelihood
	xi := make([]float64, len(p.outOf.Values))
	for i, gamma := range posterior {
		if i == 0 {
			vector.Add(c.Initial, gamma)
		} else {
			rest := p.emitted(x.At(i))
			vector.Add(rest, backward[i])
			vector.Add(c.Transition.Values, p.pairPosterior(xi, forward[i-1], rest, span{0, len(gamma)}))
		}
		if value := x.At(i); !math.IsNaN(value) {
			c.Emission.Add(value, 0, gamma)
		}
	}
	return nil
}
