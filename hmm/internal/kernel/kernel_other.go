//go:build !amd64 || purego

package kernel

// Arrange turns square matrices, stored row after row, into Steps.Matrix.
func Arrange(matrices []float64, _ int) []float64 { return matrices }

func sums(s *Steps, from int) int { return sumsGo(s, from) }

func sumsSideBySide(_, _ *Steps, from int) int { return from }

func maxima(s *Steps) { maximaGo(s) }

// AnyUntrusted is anyUntrustedGo.
func AnyUntrusted(values []float64, zerosExact bool) bool { return anyUntrustedGo(values, zerosExact) }

// Combine is combineGo.
func Combine(gamma, forward, backward []float64, width int) float64 {
	return combineGo(gamma, forward, backward, width)
}

// AddOuterProducts is addOuterProductsGo.
func AddOuterProducts(sums, forward, backward []float64, width int) {
	addOuterProductsGo(sums, forward, backward, width)
}

// AddBySymbol is addBySymbolGo.
func AddBySymbol(sums, gamma []float64, symbols []byte, width int) {
	addBySymbolGo(sums, gamma, symbols, width)
}

// Spread is spreadGo.
func Spread(index []uint16, symbols []byte, reverse bool) { spreadGo(index, symbols, reverse) }

// Trace is traceGo.
func Trace(path []byte, s *Steps, columns []float64, from, state int) {
	traceGo(path, s, columns, from, state)
}

// SpreadPairs is spreadPairsGo.
func SpreadPairs(firsts, seconds []uint16, symbols []byte, reverse bool) int {
	return spreadPairsGo(firsts, seconds, symbols, reverse)
}
