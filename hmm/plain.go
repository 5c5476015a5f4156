package hmm

import "math"

// Plain runs the textbook algorithms in log space, with whole tables in
// memory. It defines what Engine must return, and lends it the single steps
// that Engine takes where scaled arithmetic is not enough.
type Plain struct {
	model   *Model
	initial []float64   // log π
	outOf   [][]float64 // log a(k, l) at [k][l]
	into    [][]float64 // log a(k, l) at [l][k]
}

// NewPlain prepares a valid model.
func NewPlain(m *Model) *Plain {
	p := &Plain{model: m, initial: logsOf(m.Initial)}
	for _, row := range m.Transition {
		p.outOf = append(p.outOf, logsOf(row))
	}
	p.into = transposed(p.outOf)
	return p
}

// emitted returns log e(k, x) for each state k.
func (p *Plain) emitted(x float64) []float64 {
	logs := make([]float64, len(p.initial))
	logEmission(p.model.Emission, x, logs)
	return logs
}

// logStep sets each next[i] to log Σ exp(current[j] + matrix[i][j]).
func logStep(next, current []float64, matrix [][]float64) {
	for i, row := range matrix {
		next[i] = logDot(row, current)
	}
}

// Forward returns log P(x[0..i], state k at i) at [i][k], and log P(x).
func (p *Plain) Forward(x Sequence) (table [][]float64, logLikelihood float64) {
	table = newMatrix(x.Len(), len(p.initial))
	for i, row := range table {
		if i == 0 {
			copy(row, p.initial)
		} else {
			logStep(row, table[i-1], p.into)
		}
		addTo(row, p.emitted(x.At(i)))
	}
	if x.Len() == 0 {
		return table, 0
	}
	return table, logDot(table[x.Len()-1], make([]float64, len(p.initial)))
}

// Backward returns log P(x[i+1..] | state k at i) at [i][k], and log P(x).
func (p *Plain) Backward(x Sequence) (table [][]float64, logLikelihood float64) {
	table = newMatrix(x.Len(), len(p.initial))
	for i := x.Len() - 1; i >= 0; i-- {
		rest := p.emitted(x.At(i))
		addTo(rest, table[i])
		if i == 0 {
			return table, logDot(p.initial, rest)
		}
		logStep(table[i-1], rest, p.outOf)
	}
	return table, 0
}

// bestBefore returns the likeliest state to precede state l, given the scores
// of the previous position. A tie goes to l itself, or else to the first.
func (p *Plain) bestBefore(l int, scores []float64) int {
	into := p.into[l]
	best, top := l, scores[l]+into[l]
	for k, logProb := range into {
		if score := scores[k] + logProb; score > top {
			best, top = k, score
		}
	}
	return best
}

// Viterbi returns the likeliest path and log P(x, path).
func (p *Plain) Viterbi(x Sequence) (path []byte, logProb float64, err error) {
	scores := newMatrix(x.Len(), len(p.initial))
	state := 0
	for i, row := range scores {
		copy(row, p.initial)
		if i > 0 {
			for l := range row {
				k := p.bestBefore(l, scores[i-1])
				row[l] = scores[i-1][k] + p.outOf[k][l]
			}
		}
		addTo(row, p.emitted(x.At(i)))
		state = argMax(row)
		if logProb = row[state]; impossible(logProb) {
			return nil, logProb, &ImpossibleError{Position: i}
		}
	}
	path = make([]byte, x.Len())
	for i := len(path) - 1; i >= 0; i-- {
		path[i] = byte(state)
		if i > 0 {
			state = p.bestBefore(state, scores[i-1])
		}
	}
	return path, logProb, nil
}

// Posterior returns P(state k at i | x) at [i][k].
func (p *Plain) Posterior(x Sequence) ([][]float64, error) {
	table, _ := p.Forward(x)
	backward, _ := p.Backward(x)
	for i, row := range table {
		if impossible(row[argMax(row)]) {
			return nil, &ImpossibleError{Position: i}
		}
	}
	for i, row := range table {
		addTo(row, backward[i])
		softMax(row)
	}
	return table, nil
}

// pairPosterior sets xi[k*states+l] to P(state k at i, state l at i+1 | x).
// forward is the forward row of i, and rest the backward row of i+1 with its
// emission; each may be off by a constant.
func (p *Plain) pairPosterior(xi, forward, rest []float64) {
	for k, row := range p.outOf {
		for l, logProb := range row {
			xi[k*len(row)+l] = forward[k] + logProb + rest[l]
		}
	}
	softMax(xi)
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
	xi := make([]float64, len(p.initial)*len(p.initial))
	for i, gamma := range posterior {
		if i == 0 {
			addTo(c.Initial, gamma)
		} else {
			rest := p.emitted(x.At(i))
			addTo(rest, backward[i])
			p.pairPosterior(xi, forward[i-1], rest)
			c.addTransitions(xi)
		}
		if value := x.At(i); !math.IsNaN(value) {
			c.Emission.Add(value, gamma)
		}
	}
	return nil
}
