package hmm

import (
	"math"
	"slices"
	"sync"
)

// Engine is the tuned counterpart of Plain. It is safe for concurrent use.
//
// It works through a sequence in blocks of a fixed length. Between blocks it
// carries logarithms. Within one it multiplies plain numbers, rescaled now and
// then, and checks that none came near underflow; if one did, that block alone
// is done again in log space.
//
// Forward, backward and Viterbi are all the same recurrence (see steps), over
// rows that are padded to the width of the vector kernels.
type Engine struct {
	plain       *Plain
	states      int
	width       int // of a padded row
	blockLength int // in steps; a power of two

	// In a well-mixed chain no entry of a row is far below the largest.
	wellMixed bool

	symbols                 emissionTable // a row for each byte
	forward, backward, best *recurrence
	workspaces              sync.Pool
}

// BlockAlignment is a multiple of every block length. Ranges of positions that
// begin at its multiples cost no repeated work.
const BlockAlignment = 4096

// NewEngine prepares a valid model.
func NewEngine(m *Model) *Engine {
	e := &Engine{plain: NewPlain(m), states: m.States(), width: 2, blockLength: BlockAlignment}
	if e.states > 2 {
		// Shorter blocks keep the longer rows in the second-level cache.
		e.width, e.blockLength = (e.states+7)&^7, BlockAlignment/4
	}
	var everyByte Sequence
	for symbol := range 256 {
		everyByte.Symbols = append(everyByte.Symbols, byte(symbol))
	}
	e.tabulate(&e.symbols, everyByte, true)

	// A padding column of ones keeps the padding of a row clear of the underflow
	// check. No state reads it, because the padding rows are zero.
	e.forward = &recurrence{logs: e.plain.into, matrix: e.padded(m.Transition, 1, 0)}
	e.backward = &recurrence{logs: e.plain.outOf, matrix: e.padded(transposed(m.Transition), 1, 0), reverse: true}
	e.best = &recurrence{matrix: e.padded(e.plain.outOf, math.Inf(-1), math.Inf(-1)), maximum: true}
	e.wellMixed = true
	for _, row := range e.plain.outOf {
		e.wellMixed = e.wellMixed && slices.Min(row) > logSmallestWeight
		e.forward.smallest = min(e.forward.smallest, smallestFinite(row))
	}
	e.backward.smallest = e.forward.smallest
	e.workspaces.New = func() any { return e.newWorkspace() }
	return e
}

// States returns the number of hidden states.
func (e *Engine) States() int { return e.states }

// padded lays a matrix out row after row, with the given values in the added
// columns and rows.
func (e *Engine) padded(matrix [][]float64, inColumns, inRows float64) []float64 {
	cells := make([]float64, e.width*e.width)
	for k := range e.width {
		row := e.row(cells, k)
		if k >= e.states {
			fill(row, inRows)
		} else {
			fill(row, inColumns)
			copy(row, matrix[k])
		}
	}
	return cells
}

// row returns row i with its padding.
func (e *Engine) row(rows []float64, i int) []float64 { return rows[i*e.width:][:e.width] }

// live returns row i without its padding.
func (e *Engine) live(rows []float64, i int) []float64 { return rows[i*e.width:][:e.states] }

func fill(values []float64, v float64) {
	for i := range values {
		values[i] = v
	}
}

func smallestFinite(logs []float64) float64 {
	smallest := 0.0
	for _, v := range logs {
		if v < smallest && !impossible(v) {
			smallest = v
		}
	}
	return smallest
}

// emissionTable holds a padded row for each of some observations.
type emissionTable struct {
	logs     []float64
	scaled   []float64 // probabilities over the largest of their row
	shifts   []float64 // log of that largest probability
	smallest float64   // log of the smallest scaled probability that is not truly 0
}

// tabulate fills t with a row for each position of x, reusing its memory.
func (e *Engine) tabulate(t *emissionTable, x Sequence, scaled bool) {
	if len(t.shifts) < x.Len() {
		rows := max(x.Len(), 2*len(t.shifts))
		t.logs, t.scaled = make([]float64, rows*e.width), make([]float64, rows*e.width)
		t.shifts = make([]float64, rows)
	}
	t.smallest = 0
	for i := range x.Len() {
		logs := e.live(t.logs, i)
		logEmission(e.plain.model.Emission, x.At(i), logs)
		if !scaled {
			continue
		}
		row := e.live(t.scaled, i)
		copy(row, logs)
		t.shifts[i] = lowerToZero(row)
		t.smallest = min(t.smallest, smallestFinite(row))
		for k, v := range row {
			row[k] = math.Exp(v)
		}
	}
}

// workspace is the memory in which one goroutine works on one block.
type workspace struct {
	*Engine
	block     Sequence
	emissions *emissionTable // of block: Engine.symbols or values
	values    emissionTable
	index     []uint16
	rows      [2]sweepRows
	gamma     []float64
	pairs     []float64 // a padded matrix
	xi        []float64 // an unpadded one
	bySymbol  []float64 // expected emissions, a row for each byte
}

// sweepRows holds a row for each position of a block, in the order visited.
type sweepRows struct {
	before []float64 // without the position's emission
	after  []float64 // with it
}

func (e *Engine) newWorkspace() *workspace {
	size := (e.blockLength + 1) * e.width
	w := &workspace{
		Engine:   e,
		index:    make([]uint16, e.blockLength+1),
		gamma:    make([]float64, size),
		pairs:    make([]float64, e.width*e.width),
		xi:       make([]float64, e.states*e.states),
		bySymbol: make([]float64, 256*e.width),
	}
	for i := range w.rows {
		w.rows[i] = sweepRows{make([]float64, size), make([]float64, size)}
	}
	return w
}

func (e *Engine) borrow() *workspace { return e.workspaces.Get().(*workspace) }

func (w *workspace) release() {
	w.block = Sequence{}
	w.workspaces.Put(w)
}

// blocks returns the number of blocks in x. Neighbours share one position, so
// that every transition lies inside a block.
func (e *Engine) blocks(x Sequence) int {
	return min(x.Len(), max(1, (x.Len()-1+e.blockLength-1)/e.blockLength))
}

// load makes block j of x the current one. Viterbi needs no scaled emissions.
func (w *workspace) load(x Sequence, j int, scaled bool) {
	first := j * w.blockLength
	w.block = x.Slice(first, min(first+w.blockLength+1, x.Len()))
	w.emissions = &w.symbols
	if x.Values != nil {
		w.tabulate(&w.values, w.block, scaled)
		w.emissions = &w.values
	}
}

// emissionRow returns the row of w.emissions for a position of the block.
func (w *workspace) emissionRow(i int) int {
	if w.block.Values != nil {
		return i
	}
	return int(w.block.Symbols[i])
}

// indexed returns the row of w.emissions for each position, in the order visited.
func (w *workspace) indexed(reverse bool) []uint16 {
	index := w.index[:w.block.Len()]
	last := len(index) - 1
	switch {
	case w.block.Values == nil:
		spread(index, w.block.Symbols, reverse)
	case reverse:
		for i := range index {
			index[i] = uint16(last - i)
		}
	default:
		for i := range index {
			index[i] = uint16(i)
		}
	}
	return index
}
