// Package kernel holds the inner loops of the engine of package hmm. Each is
// defined in Go, and most have a twin in AVX2 or AVX-512.
//
// A row holds a number for each state, padded to a width of 2 or a multiple of 8.
package kernel

import (
	"math"

	"genewren/hmm/internal/vector"
)

// The range of scaled arithmetic. Underflow loses less than 2^-1022 from a sum,
// which is nothing to an entry of at least TrustedFloor.
const (
	RescaleBelow = 0x1p-256
	TrustedFloor = 0x1p-700
)

// anyUntrustedGo reports whether a value is below TrustedFloor, other than an exact zero.
func anyUntrustedGo(values []float64, zerosExact bool) bool {
	for _, v := range values {
		if v < TrustedFloor && (v != 0 || !zerosExact) {
			return true
		}
	}
	return false
}

// combineGo sets each row of gamma to the product of a forward and a backward
// row, divided by its sum, and divides the forward row by that sum too. The
// backward rows are in reverse order. It returns the smallest sum. gamma may be forward.
func combineGo(gamma, forward, backward []float64, width int) float64 {
	smallest := math.Inf(1)
	for at := 0; at < len(gamma); at += width {
		g, f, b := gamma[at:][:width], forward[at:][:width], backward[len(gamma)-width-at:][:width]
		sum := 0.0
		for k, v := range f {
			sum += v * b[k]
		}
		smallest = min(smallest, sum)
		inverse := 1 / sum
		for k := range f {
			f[k] *= inverse
			g[k] = f[k] * b[k]
		}
	}
	return smallest
}

// addOuterProductsGo adds forward[i][k] × backward[i][l] to sums[k][l] for
// every i. The backward rows are in reverse order.
func addOuterProductsGo(sums, forward, backward []float64, width int) {
	for at := 0; at < len(forward); at += width {
		b := backward[len(backward)-width-at:][:width]
		for k, f := range forward[at:][:width] {
			row := sums[k*width:][:width]
			for l, v := range b {
				row[l] += f * v
			}
		}
	}
}

// addBySymbolGo adds each row of gamma to the row of sums that its symbol names.
func addBySymbolGo(sums, gamma []float64, symbols []byte, width int) {
	for i, symbol := range symbols {
		vector.Add(sums[int(symbol)*width:], gamma[i*width:][:width])
	}
}

// spreadGo copies symbols to index, which is as long, in reverse order if asked.
func spreadGo(index []uint16, symbols []byte, reverse bool) {
	for i, symbol := range symbols {
		if reverse {
			i = len(symbols) - 1 - i
		}
		index[i] = uint16(symbol)
	}
}

// pairBlock is the number of pairs that SpreadPairs takes at a time.
const pairBlock = 16

// spreadPairsGo is spreadGo for the first and the second symbol of each pair. It takes whole blocks, and returns the pairs in them.
func spreadPairsGo(firsts, seconds []uint16, symbols []byte, reverse bool) (pairs int) {
	pairs = len(symbols) / 2 &^ (pairBlock - 1)
	at, step := 0, 1
	if reverse {
		at, step = len(symbols)-1, -1
	}
	for i := range pairs {
		firsts[i], seconds[i], at = uint16(symbols[at]), uint16(symbols[at+step]), at+2*step
	}
	return pairs
}
