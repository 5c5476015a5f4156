package hmm

// Viterbi returns the likeliest path and log P(x, path). Besides the path it
// needs one row of memory a block.
//
// No back pointers are kept. Each block is traced at once from its best last
// state, and corrected while its scores are still at hand, when the next block
// has shown how it really ends. A last pass from the end recomputes only the
// blocks for which that, too, was wrong.
func (e *Engine) Viterbi(x Sequence) (path []byte, logProb float64, err error) {
	path = make([]byte, x.Len())
	if len(path) == 0 {
		return path, 0, nil
	}
	w := e.borrow()
	defer w.release()
	blocks, saved, c := e.blocks(x), e.newCheckpoints(x), e.start(e.best)
	// The position that two blocks share belongs to the later one in path.
	// tracedFrom is the state that the earlier one assumed there.
	tracedFrom := make([]byte, blocks)
	body := func(j int) []byte { return path[j*e.blockLength : min((j+1)*e.blockLength, len(path)-1)] }
	correct := func(j int, rows *sweepRows) {
		tracedFrom[j] = path[(j+1)*e.blockLength]
		w.trace(body(j), rows, int(tracedFrom[j]), true)
	}
	for j := range blocks {
		saved.put(j, c)
		rows, offset := &w.rows[j%2], c.offset
		w.load(x, j, false)
		w.sweepBest(rows, &c)
		final := w.live(rows.after, w.block.Len()-1)
		state := argMax(final)
		if logProb = offset + final[state]; impossible(logProb) {
			return nil, logProb, e.whyImpossible(x)
		}
		tracedFrom[j], path[len(path)-1] = byte(state), byte(state)
		w.trace(body(j), rows, state, false)
		if j > 0 {
			correct(j-1, &w.rows[(j-1)%2])
		}
	}
	for j := blocks - 2; j >= 0; j-- {
		if tracedFrom[j] != path[(j+1)*e.blockLength] {
			c = saved.get(j).clone()
			w.load(x, j, false)
			w.sweepBest(&w.rows[0], &c)
			correct(j, &w.rows[0])
		}
	}
	return path, logProb, nil
}

// trace fills path backwards, given the state that follows it. With untilMerged
// set, path holds an earlier trace, and the work ends where the two meet.
func (w *workspace) trace(path []byte, rows *sweepRows, state int, untilMerged bool) {
	if w.states == 2 && !untilMerged {
		traceTwo(path, rows.after, w.plain.into, state)
		return
	}
	for i := len(path) - 1; i >= 0; i-- {
		if w.width > 2 && !untilMerged {
			if i = stayWhileBest(path[:i+1], rows, w.width, state, w.plain.into[state][state]); i < 0 {
				return
			}
		}
		state = w.plain.bestBefore(state, w.live(rows.after, i))
		if untilMerged && path[i] == byte(state) {
			return
		}
		path[i] = byte(state)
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

// traceTwo is trace for two states.
func traceTwo(path []byte, scores []float64, into [][]float64, state int) {
	for i := len(path) - 1; i >= 0; {
		other := 1 - state
		stay, enter := into[state][state], into[state][other]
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
