package hmm

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"genewren/hmm/internal/kernel"
	"genewren/hmm/internal/vector"
)

// wordTable is the matrix-product form of a recurrence, which passes several symbols a step.
//
// For a small alphabet it holds the product of the steps of every run of symbols
// that packs into a byte: with two symbols, one look-up and one step pass eight
// positions. For a larger one a word is a pair. Its first symbol is emitted as
// ever, and its second picks the product of both moves and the emission between them.
type wordTable struct {
	bits     int       // of a symbol: 1 or 2, or 0 for pairs
	length   int       // of a word
	matrices []float64 // 256 words; then those of one symbol
	shifts   []float64 // log of the scale of each matrix
	neutral  []float64 // an emission row that changes nothing
	smallest float64   // log of a bound on the entries that are not truly 0

	// For Viterbi: the matrices as kernel.Trace takes them, and the states of the best path
	// through each word, a byte each, the first in the lowest. Routes go by the state that
	// follows, the first state and the word, so that a path that stays in one state stays in the cache.
	into   []float64
	routes []uint64
}

const (
	maxWordWidth = 16  // beyond it the table no longer fits the second-level cache
	wordsFrom    = 8   // blocks; a shorter sequence does not repay building the table
	firstSingle  = 256 // the first matrix that passes one symbol
)

// usesWords reports whether x is worth passing by words.
func (e *Engine) usesWords(x Sequence) bool {
	return len(x.Symbols) >= wordsFrom*e.blockLength && e.width <= maxWordWidth && !e.sparse
}

// symbolBits returns the bits that a symbol takes in a word, or 0 if the alphabet is so large that words are pairs.
func (e *Engine) symbolBits() int {
	largest := Missing - 1
	for largest > 0 && vector.Impossible(e.symbols.shifts[largest]) {
		largest--
	}
	for _, size := range [...]int{1, 2} {
		if largest < 1<<size {
			return size
		}
	}
	return 0
}

func (e *Engine) newWordTable(r *recurrence) *wordTable {
	t := &wordTable{bits: e.symbolBits(), length: 2, neutral: make([]float64, e.width)}
	if !r.maximum {
		vector.Fill(t.neutral, 1)
	}
	var words []weightedMatrix
	if t.bits == 0 {
		words = e.pairMatrices(r)
	} else {
		words, t.length = e.wordMatrices(r, t.bits), 8/t.bits
	}
	t.smallest = float64(t.length) * (r.smallest + e.symbols.smallest)
	t.matrices = make([]float64, 0, len(words)*len(r.cells))
	for _, word := range words {
		t.matrices, t.shifts = append(t.matrices, word.cells...), append(t.shifts, word.shift)
	}
	if r.maximum {
		t.into, t.routes = kernel.Columns(t.matrices, e.width), make([]uint64, len(t.matrices))
		for k := range e.states {
			for l := range e.states {
				for i, word := range words {
					t.routes[(l*e.width+k)*len(words)+i] = word.routes[k*e.width+l]
				}
			}
		}
	}
	t.matrices = kernel.Arrange(t.matrices, e.width)
	return t
}

// wordMatrices returns every word; then each symbol alone, Missing, and any other byte.
func (e *Engine) wordMatrices(r *recurrence, bits int) []weightedMatrix {
	var singles []weightedMatrix
	for symbol := range 1 << bits {
		singles = append(singles, e.stepMatrix(r, symbol))
	}
	words := singles
	for len(words) < firstSingle { // twice as long, with the earlier half in the low bits
		var longer []weightedMatrix
		for _, second := range words {
			for _, first := range words {
				longer = append(longer, e.product(first, second, r.maximum))
			}
		}
		words = longer
	}
	return append(append(words, singles...), e.stepMatrix(r, Missing), e.stepMatrix(r, Missing-1))
}

// pairMatrices returns a matrix for each second symbol, and then one for none.
func (e *Engine) pairMatrices(r *recurrence) (pairs []weightedMatrix) {
	move := e.stepMatrix(r, Missing)
	for symbol := range firstSingle {
		if shifts := e.symbols.shifts; symbol > 0 && vector.Impossible(shifts[symbol]) && vector.Impossible(shifts[symbol-1]) {
			pairs = append(pairs, pairs[symbol-1])
		} else {
			pairs = append(pairs, e.product(move, e.stepMatrix(r, symbol), r.maximum))
		}
	}
	return append(pairs, move)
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
	t := r.words
	s := kernel.Steps{Width: w.width, Matrix: t.matrices, MatrixStride: w.width * w.width, Before: rows.before, After: rows.after}
	if t.bits > 0 {
		s.Emission, s.Index = t.neutral, t.pack(rows.index[:0], symbols, r.reverse)
		s.MatrixIndex = s.Index
		return s
	}
	if s.Emission, s.EmissionStride = w.symbols.scaled, w.width; r.maximum {
		s.Emission = w.symbols.logs
	}
	s.Index, s.MatrixIndex = packPairs(rows.index, symbols, r.reverse)
	return s
}

// packPairs returns the first and the second symbol of each pair, in the order visited. They share the memory of index.
func packPairs(index []uint16, symbols []byte, reverse bool) (firsts, seconds []uint16) {
	n := (len(symbols) + 1) / 2
	firsts, seconds = index[:n], index[n:2*n]
	done := kernel.SpreadPairs(firsts, seconds, symbols, reverse)
	for i := 2 * done; i < 2*n; i++ {
		symbol := uint16(firstSingle)
		if i < len(symbols) && reverse {
			symbol = uint16(symbols[len(symbols)-1-i])
		} else if i < len(symbols) {
			symbol = uint16(symbols[i])
		}
		index[i%2*n+i/2] = symbol
	}
	return firsts, seconds
}

// traceWords is trace for steps that are words.
func (w *workspace) traceWords(path []byte, s *kernel.Steps, state int, untilMerged bool) {
	t, steps := w.best.words, len(s.Index)
	firsts, take := w.firstStates[:steps+1], steps
	if firsts[steps] = byte(state); untilMerged {
		take = 8 // two traces seldom need more steps to meet
	}
	for to, end := steps, len(path); to > 0; take *= 2 {
		from, start := max(to-take, 0), 0
		if from > 0 {
			start = end - t.symbolsIn(s.MatrixIndex[from:to])
		}
		kernel.Trace(firsts[from:to], s, t.into, from, int(firsts[to]))
		merged := untilMerged && path[start] == firsts[from] // to read a fresh page first would fault it in twice
		t.spell(w.spelled, s.MatrixIndex[from:to], firsts[from:to+1], w.width)
		if copy(path[start:end], w.spelled); merged {
			return
		}
		to, end = from, start
	}
}

func (t *wordTable) symbolsIn(words []uint16) (symbols int) {
	for _, word := range words {
		symbols += t.length - int(word/firstSingle)*(t.length-1)
	}
	return symbols
}

// spell writes the path through some words, given the state at which each begins and
// the one that follows. It writes up to 7 bytes more.
func (t *wordTable) spell(path []byte, words []uint16, firsts []byte, width int) {
	if t.bits == 0 {
		spellPairs(path, words, firsts, t.routes, width)
		return
	}
	at := 0
	for i, word := range words {
		binary.LittleEndian.PutUint64(path[at:], t.routes[(int(firsts[i+1])*width+int(firsts[i]))*len(t.shifts)+int(word)])
		if at++; word < firstSingle {
			at += t.length - 1
		}
	}
}

// spellPairs is spell for pairs, of which only the last can be one symbol.
func spellPairs(path []byte, words []uint16, firsts []byte, routes []uint64, width int) {
	first, following := uint(firsts[0]), firsts[1:][:len(words)]
	for i, word := range words {
		next := uint(following[i])
		binary.LittleEndian.PutUint16(path[2*i:2*i+2:2*i+2], uint16(routes[(next*uint(width)+first)*(firstSingle+1)+uint(word)]))
		first = next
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
		default:
			eight |= eight >> 6
			eight |= eight >> 12
			index = append(index, uint16(eight&0xff), uint16(eight>>32&0xff))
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
		return firstSingle + alphabet
	}
	if uint16(symbol) >= alphabet {
		return firstSingle + alphabet + 1
	}
	return firstSingle + uint16(symbol)
}
