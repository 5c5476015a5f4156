package hmm

import "math"

// This file defines the inner loops in Go. kernel_amd64.s holds their AVX2
// twins. A row's width is 2 or a multiple of 8.

// steps describes a run of the recurrence
//
//	after[i]    = before[i] ∘ emission[index[i]]
//	before[i+1] = after[i] × matrix[index[i]]
//
// from before[0]. A stride of 0 gives every step the same matrix or emission.
type steps struct {
	width          int
	matrix         []float64
	matrixStride   int
	emission       []float64
	emissionStride int
	index          []uint16
	before, after  []float64
}

// at returns the operands of step i.
func (s *steps) at(i int) (before, emission, after, matrix, next []float64) {
	width, index := s.width, int(s.index[i])
	return s.before[i*width:][:width], s.emission[index*s.emissionStride:][:width],
		s.after[i*width:][:width], s.matrix[index*s.matrixStride:][:width*width],
		s.before[(i+1)*width:][:width]
}

// sweepSumsGo takes the steps from from on, and stops after one that leaves a
// whole row below rescaleBelow. It returns the number of the next step.
func sweepSumsGo(s *steps, from int) int {
	if s.width == 2 {
		return sweepTwoSumsGo(s, from)
	}
	for i := from; i < len(s.index); i++ {
		before, emission, after, matrix, next := s.at(i)
		for k, v := range before {
			after[k] = v * emission[k]
		}
		large := false
		for l := 0; l < len(next); l += 4 {
			var a, b, c, d float64
			for k, v := range after {
				row := (*[4]float64)(matrix[k*len(next)+l:])
				a, b, c, d = a+v*row[0], b+v*row[1], c+v*row[2], d+v*row[3]
			}
			*(*[4]float64)(next[l:]) = [4]float64{a, b, c, d}
			large = large || a >= rescaleBelow || b >= rescaleBelow || c >= rescaleBelow || d >= rescaleBelow
		}
		if !large {
			return i + 1
		}
	}
	return len(s.index)
}

func sweepTwoSumsGo(s *steps, from int) int {
	a, b := s.before[2*from], s.before[2*from+1]
	for i := from; i < len(s.index); i++ {
		e := (*[2]float64)(s.emission[int(s.index[i])*s.emissionStride:])
		m := (*[4]float64)(s.matrix[int(s.index[i])*s.matrixStride:])
		*(*[2]float64)(s.after[2*i:]) = [2]float64{a * e[0], b * e[1]}
		// Grouped so that only one product and one sum wait for the previous step.
		a, b = a*(e[0]*m[0])+b*(e[1]*m[2]), a*(e[0]*m[1])+b*(e[1]*m[3])
		*(*[2]float64)(s.before[2*i+2:]) = [2]float64{a, b}
		if a < rescaleBelow && b < rescaleBelow {
			return i + 1
		}
	}
	return len(s.index)
}

// sweepMaximaGo takes all the steps on logarithms, with + for × and the maximum for +.
func sweepMaximaGo(s *steps) {
	if s.width == 2 {
		sweepTwoMaximaGo(s)
		return
	}
	for i := range s.index {
		before, emission, after, matrix, next := s.at(i)
		for k, v := range before {
			after[k] = v + emission[k]
		}
		for l := 0; l < len(next); l += 4 {
			a := math.Inf(-1)
			b, c, d := a, a, a
			for k, v := range after {
				row := (*[4]float64)(matrix[k*len(next)+l:])
				a, b, c, d = max(a, v+row[0]), max(b, v+row[1]), max(c, v+row[2]), max(d, v+row[3])
			}
			*(*[4]float64)(next[l:]) = [4]float64{a, b, c, d}
		}
	}
}

func sweepTwoMaximaGo(s *steps) {
	a, b := s.before[0], s.before[1]
	for i, index := range s.index {
		e := (*[2]float64)(s.emission[int(index)*s.emissionStride:])
		m := (*[4]float64)(s.matrix[int(index)*s.matrixStride:])
		*(*[2]float64)(s.after[2*i:]) = [2]float64{a + e[0], b + e[1]}
		a, b = max(a+(e[0]+m[0]), b+(e[1]+m[2])), max(a+(e[0]+m[1]), b+(e[1]+m[3]))
		*(*[2]float64)(s.before[2*i+2:]) = [2]float64{a, b}
	}
}

// anyUntrustedGo reports whether a value is below trustedFloor, other than an exact zero.
func anyUntrustedGo(values []float64, zerosExact bool) bool {
	for _, v := range values {
		if v < trustedFloor && (v != 0 || !zerosExact) {
			return true
		}
	}
	return false
}

// combineGo sets each row of gamma to the product of a forward and a backward
// row, divided by its sum, and divides the forward row by that sum too. The
// backward rows are in reverse order. It returns the smallest sum.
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
		addTo(sums[int(symbol)*width:], gamma[i*width:][:width])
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
