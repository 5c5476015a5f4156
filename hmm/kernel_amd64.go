//go:build !purego

package hmm

import "golang.org/x/sys/cpu"

// These functions choose between a kernel of kernel.go and its AVX2 twin. The
// twins check no bounds: their callers size every slice by the width.

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func sweepSums(s *steps, from int) int {
	switch {
	case !hasAVX2():
		return sweepSumsGo(s, from)
	case s.width == 2:
		return sweepSums2(s, from, rescaleBelow)
	case s.width == 8:
		return sweepSums8(s, from, rescaleBelow)
	case s.width%32 == 0:
		return sweepSumsBy32(s, from, rescaleBelow)
	}
	return sweepSumsBy8(s, from, rescaleBelow)
}

func sweepMaxima(s *steps) {
	switch {
	case !hasAVX2():
		sweepMaximaGo(s)
	case s.width == 2:
		sweepMaxima2(s)
	case s.width == 8:
		sweepMaxima8(s)
	case s.width%32 == 0:
		sweepMaximaBy32(s)
	default:
		sweepMaximaBy8(s)
	}
}

func anyUntrusted(values []float64, zerosExact bool) bool {
	if !hasAVX2() {
		return anyUntrustedGo(values, zerosExact)
	}
	above := -1.0
	if zerosExact {
		above = 0
	}
	whole := len(values) &^ 7
	return anyBetween(values[:whole], above, trustedFloor) || anyUntrustedGo(values[whole:], zerosExact)
}

func combine(gamma, forward, backward []float64, width int) float64 {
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

func addOuterProducts(sums, forward, backward []float64, width int) {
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

func addBySymbol(sums, gamma []float64, symbols []byte, width int) {
	if hasAVX2() {
		addBySymbolAVX2(sums, gamma, symbols, width)
	} else {
		addBySymbolGo(sums, gamma, symbols, width)
	}
}

func spread(index []uint16, symbols []byte, reverse bool) {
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
func sweepSums2(s *steps, from int, limit float64) int

//go:noescape
func sweepSums8(s *steps, from int, limit float64) int

//go:noescape
func sweepSumsBy8(s *steps, from int, limit float64) int

//go:noescape
func sweepSumsBy32(s *steps, from int, limit float64) int

//go:noescape
func sweepMaxima2(s *steps)

//go:noescape
func sweepMaxima8(s *steps)

//go:noescape
func sweepMaximaBy8(s *steps)

//go:noescape
func sweepMaximaBy32(s *steps)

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
