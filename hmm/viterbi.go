package hmm

import (
	"math"
	"slices"

	"genewren/hmm/internal/vector"
)

// Viterbi returns the likeliest path and log P(x, path). Besides the path it
// needs one row of memory a block.
//
// No back pointers are kept. Each block is traced at once from its best last
// state, and corrected while its scores are still at hand, when the next block
// has shown how it really ends. A last pass from the end recomputes only the
// blocks for which that, too, was wrong.
func (e *Engine) Viterbi(x Sequence) (path Path, logProb float64, err error) {
	path = newPath(x.Len(), e.states)
	if x.Len() == 0 {
		return path, 0, nil
	}
	w := e.borrow()
	defer w.release()
	blocks, saved, useWords, last := e.blocks(x), e.newCheckpoints(x), e.usesWords(x), x.Len()-1
	c, final := carry{logs: slices.Clone(e.best.start)}, w.live(w.gamma, 0)
	// The position that two blocks share belongs to the later one in path.
	// tracedFrom is the state that the earlier one assumed there.
	tracedFrom := make([]int, blocks)
	trace := func(j int, rows *sweepRows, state int, untilMerged bool) {
		tracedFrom[j] = state
		if body := path.slice(j*e.blockLength, min((j+1)*e.blockLength, last)); useWords {
			w.traceWords(body.low, rows, state, untilMerged)
		} else {
			w.trace(body, rows, state, untilMerged)
		}
	}
	for j := range blocks {
		saved.put(j, c)
		w.load(x, j)
		w.sweepBest(&w.rows[j%2], &c, useWords, true)
		copy(final, c.logs)
		vector.Add(final, w.emitted(w.block.Len()-1))
		state := vector.ArgMax(final)
		if logProb = c.offset + final[state]; vector.Impossible(logProb) {
			return Path{}, logProb, w.whyImpossible(x)
		}
		path.set(last, state)
		trace(j, &w.rows[j%2], state, false)
		if j > 0 {
			trace(j-1, &w.rows[(j-1)%2], path.At(j*e.blockLength), true)
		}
	}
	for j := blocks - 2; j >= 0; j-- {
		if state := path.At((j + 1) * e.blockLength); state != tracedFrom[j] {
			c = saved.get(j).clone()
			w.load(x, j)
			w.sweepBest(&w.rows[0], &c, useWords, true)
			trace(j, &w.rows[0], state, true)
		}
	}
	return path, logProb, nil
}

// trace fills path backwards, given the state that follows it. With untilMerged
// set, path holds an earlier trace, and the work ends where the two meet.
func (w *workspace) trace(path Path, rows *sweepRows, state int, untilMerged bool) {
	if w.states == 2 && !w.sparse && !untilMerged {
		traceTwo(path.low, rows.after, w.best.cells, state)
		return
	}
	quick := w.width > 2 && !w.sparse && path.high == nil && !untilMerged
	for i := path.Len() - 1; i >= 0; i-- {
		if quick {
			i = stayWhileBest(path.low[:i+1], rows, w.width, state, w.best.cells[state*w.width+state])
			if i < 0 {
				return
			}
			state = w.firstToReach(state, w.live(rows.after, i), rows.before[(i+1)*w.width+state])
		} else {
			state, _ = w.plain.bestBefore(state, w.live(rows.after, i))
		}
		if untilMerged && path.At(i) == state {
			return
		}
		path.set(i, state)
	}
}

// stayWhileBest fills path backwards for as long as the best way into a state is
// from itself, and returns the first position left. The kernel's maximum is one
// of the very sums made here, so the other states need no look.
func stayWhileBest(path []byte, rows *sweepRows, width, state int, stay float64) int {
	after := rows.after[state:]
	next := rows.before[width+state:]
	i := len(path) - 1
	for at := i * width; i >= 0 && after[at]+stay == next[at]; i, at = i-1, at-width {
		path[i] = byte(state)
	}
	return i
}

// firstToReach is Plain.bestBefore for when the best score is known, and is not by staying.
func (w *workspace) firstToReach(l int, scores []float64, top float64) (best int) {
	states, logs := w.plain.into.Row(l)
	for at := len(states) - 1; at >= 0; at-- {
		// As integers they compare without a branch, which would be mispredicted.
		if k := int(states[at]); math.Float64bits(scores[k]+logs[at]) == math.Float64bits(top) {
			best = k
		}
	}
	return best
}

// traceTwo is trace for two states, with their matrix of logarithms.
func traceTwo(path []byte, scores, matrix []float64, state int) {
	for i := len(path) - 1; i >= 0; {
		other := 1 - state
		stay, enter := matrix[2*state+state], matrix[2*other+state]
		for ; i >= 0; i-- {
			row := (*[2]float64)(scores[2*i : 2*i+2])
			if row[other&1]+enter > row[state&1]+stay {
				break
			}
			path[i] = byte(state)
		}
		if i >= 0 {
			state = other
			path[i] = byte(state)
			i--
		}
	}
}
