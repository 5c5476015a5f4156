//go:build !purego

package kernel

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// These functions choose between a kernel in Go and its twin in assembly. The
// twins check no bounds: their callers size every slice by the width.

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// Arrange turns square matrices, stored row after row, into Steps.Matrix. Narrow
// ones are laid out by diagonals, with which a step needs the fewest shuffles.
func Arrange(matrices []float64, width int) []float64 {
	if !hasAVX2() || width > 8 {
		return matrices
	}
	arranged := slices.Clone(matrices)
	for at := range arranged {
		cell := at & (width*width - 1)
		k, l := cell&1^cell>>1, cell&1
		if width == 8 { // see STEP8
			lane, from, swapped, crossed, to := cell&3, cell>>2&1, cell>>3&1, cell>>4&1, cell>>5
			k, l = 4*from+(lane^swapped), 4*to+(lane^2*crossed)
		}
		arranged[at] = matrices[at-cell+k*width+l]
	}
	return arranged
}

func sums(s *Steps, from int) int {
	switch {
	case !hasAVX2():
		return sumsGo(s, from)
	case s.Width == 2:
		return sums2(s, from, RescaleBelow)
	case s.Width == 8:
		return sums8(s, from, RescaleBelow)
	case s.Width%32 != 0:
		return sumsBy8(s, from, RescaleBelow)
	case cpu.X86.HasAVX512F:
		return sumsBy32AVX512(s, from, RescaleBelow)
	}
	return sumsBy32(s, from, RescaleBelow)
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
	case s.Width%32 != 0:
		maximaBy8(s)
	case cpu.X86.HasAVX512F:
		maximaBy32AVX512(s)
	default:
		maximaBy32(s)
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
	if hasAVX2() {
		addBySymbolAVX2(sums, gamma, symbols, width)
	} else {
		addBySymbolGo(sums, gamma, symbols, width)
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
func sumsBy32(s *Steps, from int, limit float64) int

//go:noescape
func maximaBy32(s *Steps)

//go:noescape
func sumsBy32AVX512(s *Steps, from int, limit float64) int

//go:noescape
func maximaBy32AVX512(s *Steps)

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
func addBySymbolAVX2(sums, gamma []float64, symbols []byte, width int)

//go:noescape
func spread16(index []uint16, symbols []byte)

//go:noescape
func spreadReversed16(index []uint16, symbols []byte)
