//go:build !amd64 || purego

package hmm

func sweepSums(s *steps, from int) int { return sweepSumsGo(s, from) }

func sweepMaxima(s *steps) { sweepMaximaGo(s) }

func anyUntrusted(values []float64, zerosExact bool) bool { return anyUntrustedGo(values, zerosExact) }

func combine(gamma, forward, backward []float64, width int) float64 {
	return combineGo(gamma, forward, backward, width)
}

func addOuterProducts(sums, forward, backward []float64, width int) {
	addOuterProductsGo(sums, forward, backward, width)
}

func addBySymbol(sums, gamma []float64, symbols []byte, width int) {
	addBySymbolGo(sums, gamma, symbols, width)
}

func spread(index []uint16, symbols []byte, reverse bool) { spreadGo(index, symbols, reverse) }
