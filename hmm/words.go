package hmm

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"genewren/hmm/internal/kernel"
	"genewren/hmm/internal/vector"
)

// wordTable is the matrix-product form of a recurrence over a small alphabet:
// the product of the steps of every run of symbols that packs into a byte.
// With two symbols, one look-up and one step pass eight positions.
type wordTable struct {
	bits     int       // of a symbol: 1, 2 or 4
	matrices []float64 // 256 words; then each symbol alone, Missing, and any other byte
	shifts   []float64 // log of the scale of each matrix
	neutral  []float64 // an emission row that changes nothing
	smallest float64   // log of a bound on the entries that are not truly 0

	// For Viterbi: the matrices column after column, and for each of their entries
	// the states of the best path, a byte each, the first in the lowest.
	into   []float64
	routes []uint64
}

const (
	maxWordWidth = 16 // beyond it the table no longer fits the second-level cache
	wordsFrom    = 8  // blocks; a shorter sequence does not repay building the table
)

// usesWords reports whether x is worth passing by words.
func (e *Engine) usesWords(x Sequence) bool {
	return len(x.Symbols) >= wordsFrom*e.blockLength && e.width <= maxWordWidth && !e.sparse && e.symbolBits() > 0
}

// symbolBits returns the bits that a symbol takes in a word, or 0 if the alphabet is too large.
func (e *Engine) symbolBits() int {
	largest := Missing - 1
	for largest > 0 && vector.Impossible(e.symbols.shifts[largest]) {
		largest--
	}
	for _, size := range [...]int{1, 2, 4} {
		if largest < 1<<size {
			return size
		}
	}
	return 0
}

func (e *Engine) newWordTable(r *recurrence) *wordTable {
	t := &wordTable{bits: e.symbolBits(), neutral: make([]float64, e.width)}
	if !r.maximum {
		vector.Fill(t.neutral, 1)
	}
	t.smallest = float64(8/t.bits) * (r.smallest + e.symbols.smallest)

	var singles []weightedMatrix
	for symbol := range 1 << t.bits {
		singles = append(singles, e.stepMatrix(r, symbol))
	}
	words := singles
	for len(words) < 256 { // twice as long, with the earlier half in the low bits
		var longer []weightedMatrix
		for _, second := range words {
			for _, first := range words {
				longer = append(longer, e.product(first, second, r.maximum))
			}
		}
		words = longer
	}
	words = append(append(words, singles...), e.stepMatrix(r, Missing), e.stepMatrix(r, Missing-1))
	for _, word := range words {
		t.matrices = append(t.matrices, word.cells...)
		t.shifts = append(t.shifts, word.shift)
		if r.maximum {
			t.into = append(t.into, transposed(word.cells, e.width)...)
			t.routes = append(t.routes, transposed(word.routes, e.width)...)
		}
	}
	t.matrices = kernel.Arrange(t.matrices, e.width)
	return t
}

// weightedMatrix is a padded matrix and the log of its scale.
type weightedMatrix struct {
	cells  []float64
	shift  float64
	length int      // in symbols
	routes []uint64 // as in wordTable, for each cell; nil unless for Viterbi
}

// stepMatrix returns the matrix that emits a symbol and then moves on.
func (e *Engine) stepMatrix(r *recurrence, symbol int) weightedMatrix {
	cells, routes := slices.Clone(r.cells), []uint64(nil)
	for i := range cells {
		if emission := symbol*e.width + i/e.width; r.maximum {
			cells[i] += e.symbols.logs[emission]
			routes = append(routes, uint64(i/e.width))
		} else {
			cells[i] *= e.symbols.scaled[emission]
		}
	}
	return weightedMatrix{cells, e.symbols.shifts[symbol], 1, routes}
}

func (e *Engine) product(first, second weightedMatrix, maximum bool) weightedMatrix {
	cells, routes := make([]float64, len(first.cells)), make([]uint64, len(first.routes))
	if maximum {
		vector.Fill(cells, math.Inf(-1))
	}
	for k := range e.states {
		row := e.row(cells, k)
		for via, a := range e.live(first.cells, k) {
			for l, b := range e.row(second.cells, via) {
				if !maximum {
					row[l] += a * b
				} else if a+b > row[l] || a+b == row[l] && via == l { // ties as in Plain.bestBefore
					row[l] = a + b
					routes[k*e.width+l] = first.routes[k*e.width+via] | second.routes[via*e.width+l]<<(8*first.length)
				}
			}
		}
	}
	return weightedMatrix{cells, first.shift + second.shift, first.length + second.length, routes}
}

// wordSteps describes the block to a kernel, a word a step.
func (w *workspace) wordSteps(r *recurrence, rows *sweepRows) kernel.Steps {
	r.wordsOnce.Do(func() { r.words = w.newWordTable(r) })
	symbols := w.block.Symbols[:w.block.Len()-1]
	if r.reverse {
		symbols = w.block.Symbols[1:]
	}
	rows.index = r.words.pack(rows.index[:0], symbols, r.reverse)
	return kernel.Steps{
		Width: w.width, Matrix: r.words.matrices, MatrixStride: w.width * w.width, Emission: r.words.neutral,
		Index: rows.index, Before: rows.before, After: rows.after,
	}
}

// traceWords is trace, from rows that were swept by words.
func (w *workspace) traceWords(path []byte, rows *sweepRows, state int, untilMerged bool) {
	t, width, states, end := w.best.words, w.width, w.states, len(path)
	for step := len(rows.index) - 1; step >= 0; step-- {
		word := int(rows.index[step])
		column := (word*width + state) * width
		scores, into := rows.before[step*width:][:states], t.into[column:][:states]
		top := scores[state] + into[state]
		for k, score := range scores {
			if score += into[k]; score > top {
				state, top = k, score
			}
		}
		route, length := t.routes[column+state], 8>>(t.bits>>1)
		if word >= 256 {
			length = 1
		}
		end -= length
		merged := untilMerged && path[end] == byte(state)
		if length == 8 {
			binary.LittleEndian.PutUint64(path[end:], route)
		} else {
			for i := range length {
				path[end+i] = byte(route >> (8 * i & 63))
			}
		}
		if merged {
			return
		}
	}
}

// pack appends the matrices that pass the symbols, in the order visited.
func (t *wordTable) pack(index []uint16, symbols []byte, reverse bool) []uint16 {
	size := t.bits
	outside := ^(uint64(1<<size-1) * 0x0101010101010101)
	for len(symbols) >= 8 {
		if size == 1 {
			if index, symbols = packBits(index, symbols, reverse); len(symbols) < 8 {
				break
			}
		}
		var eight uint64 // the first to be visited is the lowest byte
		if reverse {
			eight = bits.ReverseBytes64(binary.LittleEndian.Uint64(symbols[len(symbols)-8:]))
			symbols = symbols[:len(symbols)-8]
		} else {
			eight = binary.LittleEndian.Uint64(symbols)
			symbols = symbols[8:]
		}
		switch {
		case eight&outside != 0:
			for shift := 0; shift < 64; shift += 8 {
				index = append(index, t.single(byte(eight>>shift)))
			}
		case size == 2:
			eight |= eight >> 6
			eight |= eight >> 12
			index = append(index, uint16(eight&0xff), uint16(eight>>32&0xff))
		default:
			eight |= eight >> 4
			index = append(index, uint16(eight&0xff), uint16(eight>>16&0xff), uint16(eight>>32&0xff), uint16(eight>>48&0xff))
		}
	}
	for i := range symbols {
		if reverse {
			i = len(symbols) - 1 - i
		}
		index = append(index, t.single(symbols[i]))
	}
	return index
}

// packBits is the common case of pack: it takes words of 0s and 1s for as long
// as there are any, and returns the symbols left. index has room for them.
func packBits(index []uint16, symbols []byte, reverse bool) ([]uint16, []byte) {
	const highBits = 0xfefefefefefefefe
	// These products gather the low bit of each byte in the top byte, in either order.
	const ascending, descending = 0x0102040810204080, 0x8040201008040201
	words := index[len(index) : len(index)+len(symbols)/8]
	at, step, gather := 0, 8, uint64(ascending)
	if reverse {
		at, step, gather = len(symbols)-8, -8, descending
	}
	n := 0
	for ; n < len(words); n, at = n+1, at+step {
		eight := binary.LittleEndian.Uint64(symbols[at : at+8])
		if eight&highBits != 0 {
			break
		}
		words[n] = uint16(eight * gather >> 56)
	}
	if reverse {
		return index[:len(index)+n], symbols[:len(symbols)-8*n]
	}
	return index[:len(index)+n], symbols[8*n:]
}

// single returns the matrix of one symbol.
func (t *wordTable) single(symbol byte) uint16 {
	alphabet := uint16(1) << t.bits
	if symbol == Missing {
		return 256 + alphabet
	}
	if uint16(symbol) >= alphabet {
		return 256 + alphabet + 1
	}
	return 256 + uint16(symbol)
}
