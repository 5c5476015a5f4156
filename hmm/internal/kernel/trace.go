package kernel

// traceGo fills path with the best states, from last to first, given the rows of
// Maxima, its matrix column after column, and the state that follows the path.
// A tie goes to staying in a state, or else to the first.
func traceGo(path []byte, before, after, columns []float64, width, state int) {
	if width == 2 {
		traceTwoStatesGo(path, after, columns, state)
		return
	}
	for i := len(path) - 1; i >= 0; i-- {
		scores, into := after[i*width:][:width], columns[state*width:][:width]
		// The maximum is one of the very sums made here, so staying needs no look at the others.
		if top := before[(i+1)*width+state]; scores[state]+into[state] != top {
			for state = 0; scores[state]+into[state] != top; {
				state++
			}
		}
		path[i] = byte(state)
	}
}

// traceTwoStatesGo compares the two sums, since Maxima groups them otherwise.
func traceTwoStatesGo(path []byte, after, columns []float64, state int) {
	for i := len(path) - 1; i >= 0; {
		other := 1 - state
		stay, enter := columns[2*state+state], columns[2*state+other]
		for ; i >= 0; i-- {
			row := (*[2]float64)(after[2*i : 2*i+2])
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
