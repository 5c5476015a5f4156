package hmm

import "math"

// Expect adds the expected counts of x to c, as Plain.Expect does.
func (e *Engine) Expect(x Sequence, c *Counts) error {
	return e.expect([]Sequence{x}, c)
}

// expect is Expect for several sequences.
func (e *Engine) expect(sequences []Sequence, c *Counts) error {
	sums := e.borrow()
	defer sums.release()
	clear(sums.bySymbol)
	for n, x := range sequences {
		p, err := e.Posterior(x)
		if err != nil {
			err.(*ImpossibleError).Sequence = n
			return err
		}
		c.LogLikelihood += p.logLikelihood
		p.eachBlock(0, x.Len(), func(w *workspace, j, _, end, _ int) {
			if !p.smooth(w, j, w.gamma) {
				w.countTransitionsInLogs(c)
			} else if !w.countTransitions(c) {
				p.sweepBothInLogs(w, j)
				w.countTransitionsInLogs(c)
			}
			if j == 0 {
				addTo(c.Initial, w.live(w.gamma, 0))
			}
			if x.Values == nil {
				addBySymbol(sums.bySymbol, w.gamma, w.block.Symbols[:end], w.width)
				return
			}
			for i, value := range w.block.Values[:end] {
				if !math.IsNaN(value) {
					c.Emission.Add(value, w.live(w.gamma, i))
				}
			}
		})
	}
	for symbol := range Missing {
		if weights := e.live(sums.bySymbol, symbol); sumOf(weights) > 0 {
			c.Emission.Add(float64(symbol), weights)
		}
	}
	return nil
}

// countTransitions adds the block's expected transitions from scaled rows. The
// transition probability is the same in every term of Σ ξ, so the rest is one
// matrix product. It returns false, with c unchanged, if that overflowed.
func (w *workspace) countTransitions(c *Counts) bool {
	size := (w.block.Len() - 1) * w.width
	clear(w.pairs)
	addOuterProducts(w.pairs, w.rows[0].after[:size], w.rows[1].after[:size], w.width)
	clear(w.xi)
	for k, row := range w.plain.model.Transition {
		for l, a := range row {
			if a > 0 {
				w.xi[k*w.states+l] = a * w.pairs[k*w.width+l]
			}
		}
	}
	if math.IsInf(sumOf(w.xi), 1) {
		return false
	}
	c.addTransitions(w.xi)
	return true
}

func (w *workspace) countTransitionsInLogs(c *Counts) {
	for i := range w.block.Len() - 1 {
		w.pairInLogs(w.xi, i)
		c.addTransitions(w.xi)
	}
}
