package hmm

import "slices"

// Forward returns log P(x) by the forward algorithm, in constant memory.
func (e *Engine) Forward(x Sequence) float64 {
	return e.pass(e.forward, x, nil)
}

// Backward returns log P(x) by the backward algorithm, in constant memory.
func (e *Engine) Backward(x Sequence) float64 {
	return e.pass(e.backward, x, nil)
}

// BestPathLogProb returns log P(x, path) of the Viterbi path, in constant memory.
func (e *Engine) BestPathLogProb(x Sequence) float64 {
	return e.pass(e.best, x, nil)
}

// start returns the row that a recurrence begins with.
func (e *Engine) start(r *recurrence) carry {
	if r.reverse {
		return carry{logs: make([]float64, e.states)}
	}
	return carry{logs: slices.Clone(e.plain.initial)}
}

// pass runs a recurrence over all of x and returns its total. It keeps the row
// with which it enters each block in saved, if that is not nil.
func (e *Engine) pass(r *recurrence, x Sequence, saved *checkpoints) float64 {
	if x.Len() == 0 {
		return 0
	}
	w := e.borrow()
	defer w.release()
	c, blocks, useWords := e.start(r), e.blocks(x), e.usesWords(x)
	for j := range blocks {
		if r.reverse {
			j = blocks - 1 - j
		}
		if saved != nil {
			saved.put(j, c)
		}
		w.load(x, j, !r.maximum)
		if w.advance(r, &c, useWords); impossible(c.offset) {
			return c.offset
		}
	}
	if r.reverse {
		addTo(c.logs, e.plain.initial)
		return c.offset + logDot(c.logs, w.live(w.emissions.logs, w.emissionRow(0)))
	}
	emitted := w.live(w.emissions.logs, w.emissionRow(w.block.Len()-1))
	if r.maximum {
		addTo(c.logs, emitted)
		return c.offset + slices.Max(c.logs)
	}
	return c.offset + logDot(c.logs, emitted)
}

// whyImpossible finds the first position of x that no path reaches.
func (e *Engine) whyImpossible(x Sequence) error {
	w := e.borrow()
	defer w.release()
	c := e.start(e.best)
	for j := range e.blocks(x) {
		w.load(x, j, false)
		w.sweepBest(&w.rows[0], &c)
		for i := range w.block.Len() {
			if impossible(slices.Max(w.live(w.rows[0].after, i))) {
				return &ImpossibleError{Position: j*e.blockLength + i}
			}
		}
	}
	// The logarithms themselves overflowed.
	return &ImpossibleError{Position: x.Len() - 1}
}

// checkpoints holds one carry for each block.
type checkpoints struct {
	states int
	values []float64 // the logs, then the offset
}

func (e *Engine) newCheckpoints(x Sequence) checkpoints {
	return checkpoints{e.states, make([]float64, e.blocks(x)*(e.states+1))}
}

func (s checkpoints) put(block int, c carry) {
	at := s.values[block*(s.states+1):]
	copy(at, c.logs)
	at[s.states] = c.offset
}

// get returns a carry that must not be changed.
func (s checkpoints) get(block int) carry {
	at := s.values[block*(s.states+1):]
	return carry{at[:s.states], at[s.states]}
}
