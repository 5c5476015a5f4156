package profile

import "slices"

// A Compact profile spends one byte on a column, which picks its match state's scores from rows
// that many profiles share. All columns have the same transitions, and a path may begin and end anywhere.
type Compact struct {
	Columns []uint8
	Rows    *SharedRows
	// A run of n insert or of n delete states costs Open + (n-1) × Extend, with Open ≥ Extend > 0.
	Open, Extend int32
}

// SharedRows holds log-odds by kind of column and by symbol.
type SharedRows [256][32]int8

// A Pair is a match state on a path, with the position that it emits.
type Pair struct {
	Position, Column int32
	Score            int32 // of the path up to and with this state
}

// A CompactAligner holds the buffers of Align.
type CompactAligner struct {
	best, inserted []int32
	path           []Pair
}

// Align returns the match states of the Viterbi path among those on which column less position
// stays within reach of diagonal. It is empty if none scores above 0, and valid until the next call.
// Symbols must be below 32.
func (a *CompactAligner) Align(p *Compact, symbols []uint8, diagonal, reach int) []Pair {
	// Cell k of row i is position from+i-1 and column from+i-1+shift+k. Row 0 and both outer cells stay 0.
	from, to := max(0, -diagonal-reach), min(len(symbols), len(p.Columns)-diagonal+reach)
	if from >= to {
		return nil
	}
	width, shift := 2*reach+3, diagonal-reach-1
	a.best = slices.Grow(a.best[:0], (to-from+1)*width)[:(to-from+1)*width]
	a.inserted = slices.Grow(a.inserted[:0], width)[:width]
	clear(a.best)
	clear(a.inserted)
	var top int32
	topRow := 0
	for position := from; position < to; position++ {
		row, first := position-from+1, position+shift
		low, high := max(1, -first), min(width-1, len(p.Columns)-first)
		if low >= high {
			continue
		}
		above, here := a.best[(row-1)*width:], a.best[row*width:]
		if highest := p.fill(here[low:high], above[low:high+1], a.inserted[low:high+1], p.Columns[first+low:first+high], symbols[position]); highest > top {
			top, topRow = highest, row
		}
	}

	a.path = a.path[:0]
	for cell := topRow*width + slices.Index(a.best[topRow*width:], top); a.best[cell] > 0; {
		position := from + cell/width - 1
		column, score := position+shift+cell%width, a.best[cell]
		if score == a.best[cell-width]+int32(p.Rows[p.Columns[column]][symbols[position]]) {
			a.path = append(a.path, Pair{int32(position), int32(column), score})
			cell -= width
		} else {
			cell = a.beforeGap(p, cell, width)
		}
	}
	slices.Reverse(a.path)
	return a.path
}

// fill computes the cells of one position, and returns their highest score.
func (p *Compact) fill(here, above, inserted []int32, columns []uint8, symbol uint8) (highest int32) {
	rows, open, extend := p.Rows, p.Open, p.Extend
	here, above, inserted = here[:len(columns)], above[:len(columns)+1], inserted[:len(columns)+1]
	var deleted int32
	for k, kind := range columns {
		insert := max(above[k+1]-open, inserted[k+1]-extend)
		inserted[k] = insert
		score := max(above[k]+int32(rows[kind][symbol%32]), insert, 0)
		here[k] = max(score, deleted)
		deleted = max(score-open, deleted-extend)
		highest = max(highest, score)
	}
	return highest
}

// beforeGap returns the cell from which a run of delete or insert states led to another.
func (a *CompactAligner) beforeGap(p *Compact, cell, width int) int {
	k, score := cell%width, a.best[cell]+p.Open
	for n := 1; ; n, score = n+1, score+p.Extend {
		if n < k && a.best[cell-n] == score {
			return cell - n
		}
		if up := cell - n*(width-1); k+n < width && up >= 0 && a.best[up] == score {
			return up
		}
	}
}
