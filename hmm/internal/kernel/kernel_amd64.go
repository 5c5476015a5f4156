//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// These functions choose between a kernel in Go and its twin in assembly. The
// twins check no bounds: their callers size every slice by the width.

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// Arrange turns square matrices, stored row after row, into Steps.Matrix: their
// cells in the order in which the kernel of that width reads them.
func Arrange(matrices []float64, width int) []float64 {
	if !hasAVX2() {
		return matrices
	}
	arranged := make([]float64, len(matrices))
	for cell := range width * width {
		k, l := cellAt(cell, width)
		for first := 0; first < len(matrices); first += width * width {
			arranged[first+cell] = matrices[first+k*width+l]
		}
	}
	return arranged
}

// cellAt returns the row and column of the cell that a kernel reads at some place.
func cellAt(at, width int) (k, l int) {
	switch {
	case width == 2: // STEP2
		return at&1 ^ at>>1, at & 1
	case width == 8: // STEP8
		lane, from, swapped, crossed, to := at&3, at>>2&1, at>>3&1, at>>4&1, at>>5
		return 4*from + (lane ^ swapped), 4*to + (lane ^ 2*crossed)
	case width%16 != 0: // ADD8
		return at / 8 % width, at/(8*width)*8 + at&7
	}
	tile, pair, odd := at/(16*width), at/32%(width/2), at>>4&1 // ADD16
	return 2*pair + at&1, 16*tile + at&14 + odd
}

func sums(s *Steps, from int) int {
	switch {
	case !hasAVX2():
		return sumsGo(s, from)
	case s.Width == 2:
		return sums2(s, from, RescaleBelow)
	case s.Width == 8:
		return sums8(s, from, RescaleBelow)
	case s.Width%16 != 0:
		return sumsBy8(s, from, RescaleBelow)
	case cpu.X86.HasAVX512F:
		return sumsBy16AVX512(s, from, RescaleBelow)
	}
	return sumsBy16(s, from, RescaleBelow)
}

func sumsSideBySide(s, t *Steps, from int) int {
	switch {
	case !hasAVX2() || s.Width > 8:
		return from
	case s.Width == 2:
		return sumsSideBySide2(s, t, from, RescaleBelow)
	}
	return sumsSideBySide8(s, t, from, RescaleBelow)
}

func maxima(s *Steps) {
	switch {
	case !hasAVX2():
		maximaGo(s)
	case s.Width == 2:
		maxima2(s)
	case s.Width == 8:
		maxima8(s)
	case s.Width%16 != 0:
		maximaBy8(s)
	case s.Width == 32 && cpu.X86.HasAVX512F:
		maxima32AVX512(s)
	case cpu.X86.HasAVX512F:
		maximaBy16AVX512(s)
	default:
		maximaBy16(s)
	}
}

// AnyUntrusted is anyUntrustedGo.
func AnyUntrusted(values []float64, zerosExact bool) bool {
	if !hasAVX2() {
		return anyUntrustedGo(values, zerosExact)
	}
	above := -1.0
	if zerosExact {
		above = 0
	}
	whole := len(values) &^ 7
	return anyBetween(values[:whole], above, TrustedFloor) || anyUntrustedGo(values[whole:], zerosExact)
}

// Combine is combineGo.
func Combine(gamma, forward, backward []float64, width int) float64 {
	switch {
	case !hasAVX2():
		return combineGo(gamma, forward, backward, width)
	case width == 2: // the kernel takes two rows at a time
		odd := len(gamma) & 2
		even := len(gamma) - odd
		return min(combine2(gamma[:even], forward, backward[odd:]), combineGo(gamma[even:], forward[even:], backward, 2))
	case width == 8: // and four rows here
		rest := len(gamma) & 24
		whole := len(gamma) - rest
		return min(combine8(gamma[:whole], forward, backward[rest:]), combineTiled(gamma[whole:], forward[whole:], backward, 8))
	}
	return combineTiled(gamma, forward, backward, width)
}

// AddOuterProducts is addOuterProductsGo.
func AddOuterProducts(sums, forward, backward []float64, width int) {
	switch {
	case !hasAVX2():
		addOuterProductsGo(sums, forward, backward, width)
	case width == 2:
		addOuterProducts2(sums, forward, backward)
	default:
		// Every tile reads all the rows, so take as many as fit the first-level cache.
		for chunk := max(1024/width, 16) * width; len(forward) > 0; {
			n := min(chunk, len(forward))
			addOuterProductsTiled(sums, forward[:n], backward[len(backward)-n:], width)
			forward, backward = forward[n:], backward[:len(backward)-n]
		}
	}
}

// AddBySymbol is addBySymbolGo.
func AddBySymbol(sums, gamma []float64, symbols []byte, width int) {
	const manySymbols = 2048 // enough to repay a table of their own
	switch {
	case !hasAVX2():
		addBySymbolGo(sums, gamma, symbols, width)
	case width == 2 && len(symbols) >= manySymbols:
		addPairsBySymbol(sums, gamma, symbols)
	default:
		addBySymbolAVX2(sums, gamma, symbols, width, 0)
	}
}

// addPairsBySymbol takes four sums in turn, or each of a run of one symbol would wait for the last.
func addPairsBySymbol(sums, gamma []float64, symbols []byte) {
	var turns [4 * 256 * 2]float64
	addBySymbolAVX2(turns[:], gamma, symbols, 2, 3)
	for i := range sums[:256*2] {
		sums[i] += (turns[i] + turns[i+512]) + (turns[i+1024] + turns[i+1536])
	}
}

// Spread is spreadGo.
func Spread(index []uint16, symbols []byte, reverse bool) {
	whole, rest := len(symbols)&^15, len(symbols)&15
	switch {
	case !hasAVX2() || whole == 0:
		spreadGo(index, symbols, reverse)
	case reverse:
		spreadReversed16(index, symbols[rest:])
		spreadGo(index[whole:], symbols[:rest], true)
	default:
		spread16(index, symbols[:whole])
		spreadGo(index[whole:], symbols[whole:], false)
	}
}

// SpreadPairs is spreadPairsGo.
func SpreadPairs(firsts, seconds []uint16, symbols []byte, reverse bool) int {
	pairs := len(symbols) / 2 &^ (pairBlock - 1)
	if !hasAVX2() || pairs == 0 {
		return spreadPairsGo(firsts, seconds, symbols, reverse)
	}
	spreadPairsAVX2(firsts[:pairs], &seconds[:pairs][0], symbols, reverse)
	return pairs
}

// Trace is traceGo.
func Trace(path []byte, s *Steps, columns []float64, from, state int) {
	if hasAVX2() && 2 < s.Width && s.Width <= 64 {
		traceAVX2(path, s, columns, from, state, len(columns)/s.Width, s.MatrixStride/s.Width)
	} else {
		traceGo(path, s, columns, from, state)
	}
}

//go:noescape
func traceAVX2(path []byte, s *Steps, columns []float64, from, state, perState, perMatrix int)

//go:noescape
func sums2(s *Steps, from int, limit float64) int

//go:noescape
func maxima2(s *Steps)

//go:noescape
func sums8(s *Steps, from int, limit float64) int

//go:noescape
func maxima8(s *Steps)

//go:noescape
func sumsBy8(s *Steps, from int, limit float64) int

//go:noescape
func maximaBy8(s *Steps)

//go:noescape
func sumsBy16(s *Steps, from int, limit float64) int

//go:noescape
func maximaBy16(s *Steps)

//go:noescape
func sumsBy16AVX512(s *Steps, from int, limit float64) int

//go:noescape
func maximaBy16AVX512(s *Steps)

//go:noescape
func maxima32AVX512(s *Steps)

//go:noescape
func sumsSideBySide2(s, t *Steps, from int, limit float64) int

//go:noescape
func sumsSideBySide8(s, t *Steps, from int, limit float64) int

//go:noescape
func anyBetween(values []float64, low, high float64) bool

//go:noescape
func combine2(gamma, forward, backward []float64) float64

//go:noescape
func combineTiled(gamma, forward, backward []float64, width int) float64

//go:noescape
func addOuterProducts2(sums, forward, backward []float64)

//go:noescape
func addOuterProductsTiled(sums, forward, backward []float64, width int)

//go:noescape
func addBySymbolAVX2(sums, gamma []float64, symbols []byte, width, turnMask int)

//go:noescape
func spread16(index []uint16, symbols []byte)

//go:noescape
func spreadReversed16(index []uint16, symbols []byte)

//go:noescape
func spreadPairsAVX2(firsts []uint16, seconds *uint16, symbols []byte, reverse bool)

//go:noescape
func combine8(gamma, forward, backward []float64) float64
