package hmm

import "slices"

// Path holds a state for each position: in one byte, or in two if the model has over 256 states.
type Path struct{ low, high []byte }

func newPath(length, states int) Path {
	p := Path{low: make([]byte, length)}
	if states > 256 {
		p.high = make([]byte, length)
	}
	return p
}

// Len returns the number of positions.
func (p Path) Len() int { return len(p.low) }

// At returns the state at position i.
func (p Path) At(i int) int {
	if p.high == nil {
		return int(p.low[i])
	}
	return int(p.high[i])<<8 | int(p.low[i])
}

func (p Path) set(i, state int) {
	if p.low[i] = byte(state); p.high != nil {
		p.high[i] = byte(state >> 8)
	}
}

func (p Path) slice(from, to int) Path {
	if p.high == nil {
		return Path{low: p.low[from:to]}
	}
	return Path{p.low[from:to], p.high[from:to]}
}

// RunEnd returns the first position after i that has another state, or else the length.
func (p Path) RunEnd(i int) int {
	end := i + 1
	for end < len(p.low) && p.low[end] == p.low[i] && (p.high == nil || p.high[end] == p.high[i]) {
		end++
	}
	return end
}

// States returns the state of each position.
func (p Path) States() []int {
	states := make([]int, p.Len())
	for i := range states {
		states[i] = p.At(i)
	}
	return states
}

// Reverse turns the path round, in place.
func (p Path) Reverse() {
	slices.Reverse(p.low)
	slices.Reverse(p.high)
}
