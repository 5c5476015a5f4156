package kernel

// Columns turns square matrices, stored row after row, into column 0 of each, then column 1, and so on.
func Columns(matrices []float64, width int) []float64 {
	columns := make([]float64, 0, len(matrices))
	for l := range width {
		for at := l; at < len(matrices); at += width {
			columns = append(columns, matrices[at])
		}
	}
	return columns
}

// traceGo fills path with the best state before each step, from step from on, given
// the state that follows the last of them. s has all the rows of Maxima, and columns
// is Columns of its matrices. A tie goes to staying in a state, or else to the first.
func traceGo(path []byte, s *Steps, columns []float64, from, state int) {
	perState, perMatrix := len(columns)/s.Width, s.MatrixStride/s.Width
	if s.Width == 2 {
		traceTwoStatesGo(path, s.After[2*from:], s.MatrixIndex[from:], columns, perMatrix, state)
		return
	}
	for i := from + len(path) - 1; i >= from; i-- {
		scores, into := s.AfterRow(i), columns[state*perState+int(s.MatrixIndex[i])*perMatrix:]
		// The maximum is one of the very sums made here, so staying needs no look at the others.
		if top := s.Before[(i+1)*s.Width+state]; scores[state]+into[state] != top {
			for state = 0; scores[state]+into[state] != top; {
				state++
			}
		}
		path[i-from] = byte(state)
	}
}

// traceTwoStatesGo compares the two sums, since Maxima groups them otherwise.
func traceTwoStatesGo(path []byte, after []float64, index []uint16, columns []float64, stride, state int) {
	for i := len(path) - 1; i >= 0; i-- {
		other, ofState := 1-state, columns[state*len(columns)/2:]
		for ; i >= 0; i-- { // a loop of its own, so that the next position does not wait for the comparison
			row, into := (*[2]float64)(after[2*i:]), (*[2]float64)(ofState[int(index[i])*stride:])
			if row[other&1]+into[other&1] > row[state&1]+into[state&1] {
				state, path[i] = other, byte(other)
				break
			}
			path[i] = byte(state)
		}
	}
}
