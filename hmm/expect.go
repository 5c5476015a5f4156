package hmm

import (
	"math"

	"genewren/hmm/internal/kernel"
	"genewren/hmm/internal/vector"
)

// Expect adds the expected counts of x to c, as Plain.Expect does.
func (e *Engine) Expect(x Sequence, c *Counts) error {
	return e.expect([]Sequence{x}, c)
}

// expect is Expect for several sequences.
func (e *Engine) expect(sequences []Sequence, c *Counts) error {
	w := e.borrow()
	defer w.release()
	defer w.handOverSymbols(c)
	for n, x := range sequences {
		if x.Len() == 0 || x.Len() <= e.blockLength+1 && w.expectShort(x, c) {
			continue
		}
		p, err := w.posterior(x)
		if err != nil {
			err.(*ImpossibleError).Sequence = n
			return err
		}
		c.LogLikelihood += p.logLikelihood
		for j := range e.blocks(x) {
			states := span{0, e.states}
			if !p.smooth(w, j, w.gamma, true) || !w.countTransitions(c) {
				states = p.smoothInLogs(w, j, w.gamma)
				counts := c.Transition.Values[c.Transition.Starts[states.from]:]
				for i := range w.block.Len() - 1 {
					vector.Add(counts, w.pairInLogs(w.xi, i, states))
				}
			}
			if j == 0 {
				vector.Add(c.Initial[states.from:], w.within(w.gamma, 0, states))
			}
			w.countEmissions(c, p.owned(j), states)
		}
	}
	return nil
}

// expectShort counts a sequence of one block, which needs no checkpoints. It
// returns false, with c unchanged, if range ran out.
func (w *workspace) expectShort(x Sequence, c *Counts) bool {
	w.load(x, 0)
	var s scaledSweep
	if !w.smooth(&s, w.forward.start, w.backward.start, w.gamma[:x.Len()*w.width], true) || !w.countTransitions(c) {
		return false
	}
	last, total := len(s.Index), 0.0
	before, emission := s.BeforeRow(last), int(s.Index[:last+1][last])
	for k, emitted := range w.live(s.Emission, emission) {
		total += before[k] * emitted // the last normaliser, so it is in range
	}
	c.LogLikelihood += math.Log(total) + w.emissions.shifts[emission] + s.logScale(w.emissions.shifts)
	vector.Add(c.Initial, w.live(w.gamma, 0))
	w.countEmissions(c, x.Len(), span{0, w.states})
	return true
}

// countEmissions counts the block's first positions, from the part of w.gamma that some states have.
func (w *workspace) countEmissions(c *Counts, positions int, states span) {
	switch {
	case w.block.Values != nil:
		for i, value := range w.block.Values[:positions] {
			if !math.IsNaN(value) {
				c.Emission.Add(value, states.from, w.within(w.gamma, i, states))
			}
		}
	case states == span{0, w.states}:
		kernel.AddBySymbol(w.bySymbol, w.gamma, w.block.Symbols[:positions], w.width)
	default:
		for i, symbol := range w.block.Symbols[:positions] {
			vector.Add(w.within(w.bySymbol, int(symbol), states), w.within(w.gamma, i, states))
		}
	}
}

// handOverSymbols moves the counts of w.bySymbol to c.
func (w *workspace) handOverSymbols(c *Counts) {
	for symbol := range 256 {
		if weights := w.live(w.bySymbol, symbol); vector.Sum(weights) > 0 {
			if symbol != Missing {
				c.Emission.Add(float64(symbol), 0, weights)
			}
			clear(weights)
		}
	}
}

// countTransitions adds the block's expected transitions from scaled rows. The
// transition probability is the same in every term of Σ ξ, so the rest is one
// matrix product. It returns false, with c unchanged, if that overflowed.
func (w *workspace) countTransitions(c *Counts) bool {
	size, a := (w.block.Len()-1)*w.width, &w.plain.model.Transition
	forward, backward := w.rows[0].after[:size], w.rows[1].after[:size]
	if w.sparse {
		clear(w.xi)
		kernel.AddSparseOuterProducts(w.xi, a, forward, backward, w.width)
	} else {
		clear(w.pairs)
		kernel.AddOuterProducts(w.pairs, forward, backward, w.width)
		for k := range w.states {
			for at := a.Starts[k]; at < a.Starts[k+1]; at++ {
				w.xi[at] = w.pairs[k*w.width+int(a.Columns[at])]
			}
		}
	}
	total := 0.0
	for at, p := range a.Values {
		if p == 0 {
			w.xi[at] = 0 // even if it overflowed
		}
		w.xi[at] *= p
		total += w.xi[at]
	}
	if total > math.MaxFloat64 {
		return false
	}
	vector.Add(c.Transition.Values, w.xi)
	return true
}
