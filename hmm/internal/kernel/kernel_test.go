package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"genewren/hmm/chain"
	"genewren/hmm/internal/vector"
)

// Where the machine has AVX2, these tests hold each assembly kernel to its Go twin.

func eachKernelSize(test func(r *rand.Rand, width, rows int)) {
	r := rand.New(rand.NewPCG(1, 7))
	for _, width := range []int{2, 8, 16, 24, 32, 40, 48, 64} {
		for _, rows := range []int{0, 1, 2, 3, 7, 15, 16, 17, 33, 130} {
			test(r, width, rows)
		}
	}
}

func uniforms(r *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = r.Float64()
	}
	return values
}

func numbers(values ...float64) []float64 { return values }

func expectNear(t *testing.T, what string, tolerance float64, got, want []float64) {
	t.Helper()
	near := func(a, b float64) bool {
		return a == b || math.Abs(a-b) <= tolerance*max(1, math.Abs(b)) && !math.IsInf(b, 0)
	}
	if !slices.EqualFunc(got, want, near) {
		t.Fatalf("%s: %.15g, want %.15g", what, got, want)
	}
}

// randomSteps gives a run whose matrices are not yet arranged.
func randomSteps(r *rand.Rand, width, rows int) Steps {
	s := Steps{
		Width: width, Matrix: uniforms(r, 3*width*width), Emission: uniforms(r, 3*width),
		MatrixStride: r.IntN(2) * width * width, EmissionStride: r.IntN(2) * width,
		Before: uniforms(r, (rows+2)*width), After: uniforms(r, (rows+1)*width),
		BeforeStride: r.IntN(2) * width, AfterStride: r.IntN(2) * width,
	}
	vector.Scale(s.Matrix, 0.01/float64(width))
	for range rows {
		s.Index, s.MatrixIndex = append(s.Index, uint16(r.IntN(3))), append(s.MatrixIndex, uint16(r.IntN(3)))
	}
	return s
}

// arranged returns a copy of a run, with rows of its own, for the exported kernels.
func arranged(s Steps) *Steps {
	s.Matrix, s.Before, s.After = Arrange(s.Matrix, s.Width), slices.Clone(s.Before), slices.Clone(s.After)
	return &s
}

// asSparse is arranged for the list of terms of the first matrix.
func asSparse(s Steps) *Steps {
	matrix := chain.FromRows(slices.Collect(slices.Chunk(s.Matrix[:s.Width*s.Width], s.Width)))
	s.Sparse = new(matrix.Transposed())
	return arranged(s)
}

func expectSameRows(t *testing.T, what string, tolerance float64, got, want *Steps) {
	t.Helper()
	if tolerance == 0 {
		expectNear(t, what, 0, slices.Concat(got.Before, got.After), slices.Concat(want.Before, want.After))
	} else {
		expectNear(t, what, tolerance, vector.Logs(slices.Concat(got.Before, got.After)), vector.Logs(slices.Concat(want.Before, want.After)))
	}
}

func TestSweepKernelsEqualTheirTwins(t *testing.T) { testSweepKernels(t) }

func testSweepKernels(t *testing.T) {
	stoppedEarly := 0
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		for _, sparse := range []bool{false, true} {
			twin, prepared := randomSteps(r, width, rows), arranged
			if sparse {
				twin.MatrixStride, prepared = 0, asSparse
			}
			s, best, bestTwin := prepared(twin), prepared(twin), twin
			bestTwin.Before, bestTwin.After = slices.Clone(twin.Before), slices.Clone(twin.After)
			got, want := Sums(s, rows/3), sumsGo(&twin, rows/3)
			if got != want {
				t.Fatalf("width %d: stopped at %d, want %d", width, got, want)
			}
			if got < rows {
				stoppedEarly++
			}
			expectSameRows(t, "sums", 1e-13, s, &twin)

			Maxima(best)
			maximaGo(&bestTwin)
			if sparse && width == 2 { // the kernels of two states group the sums otherwise
				expectSameRows(t, "maxima", 1e-13, best, &bestTwin)
			} else {
				expectSameRows(t, "maxima", 0, best, &bestTwin)
			}
		}
	})
	if stoppedEarly == 0 {
		t.Error("no sweep stopped to rescale")
	}
}

func TestRunsSideBySideEqualEachAlone(t *testing.T) {
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		var together, alone [2]*Steps
		emission, stop := uniforms(r, 3*width), rows
		for i := range together {
			s := randomSteps(r, width, rows)
			s.Emission, s.EmissionStride, s.MatrixStride = emission, width, 0
			together[i], alone[i], stop = arranged(s), arranged(s), min(stop, Sums(arranged(s), rows/3))
		}
		next := SumsSideBySide(together[0], together[1], rows/3)
		if next != stop && next != rows/3 {
			t.Fatalf("width %d: stopped at %d, want %d", width, next, stop)
		}
		for i, s := range alone {
			s.Index = s.Index[:next]
			Sums(s, rows/3)
			expectSameRows(t, "side by side", 0, together[i], s)
		}
	})
}

func TestTraceEqualsItsTwin(t *testing.T) {
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		s := randomSteps(r, width, rows)
		s.BeforeStride, s.AfterStride = width, width
		for _, values := range [][]float64{s.Matrix, s.Emission, s.Before} {
			for i := range values {
				values[i] = -float64(r.IntN(9)) // so that many tie
			}
		}
		columns := Columns(s.Matrix, width)
		maximaGo(&s)
		got, want, state := make([]byte, rows/2), make([]byte, rows/2), r.IntN(width)
		Trace(got, &s, columns, rows/3, state)
		traceGo(want, &s, columns, rows/3, state)
		if !slices.Equal(got, want) {
			t.Fatalf("width %d: %v, want %v", width, got, want)
		}
	})
}

func TestLogSumsAreRightToTheLastDigit(t *testing.T) {
	terms := chain.Matrix{Starts: []int32{0, 2}, Columns: []int32{0, 1}, Values: numbers(0, 0)}
	got, never := numbers(0), math.Inf(-1)
	for gap := 0.0; gap < 60; gap += 0.0037 {
		LogSums(got, numbers(-gap, 0), &terms, 0, 1)
		expectNear(t, "sum", 4e-16, got, numbers(math.Log1p(math.Exp(-gap))))
	}
	for _, other := range numbers(never, -3) {
		LogSums(got, numbers(other, never), &terms, 0, 1)
		expectNear(t, "sum", 0, got, numbers(other))
	}
}

func TestPosteriorKernelsEqualTheirTwins(t *testing.T) {
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		size := rows * width
		forward, backward := uniforms(r, size+width), uniforms(r, size+width)
		gamma, twinGamma, twinForward := make([]float64, size), make([]float64, size), slices.Clone(forward)
		expectNear(t, "smallest sum", 1e-13, numbers(Combine(gamma, forward, backward, width)),
			numbers(combineGo(twinGamma, twinForward, backward, width)))
		expectNear(t, "gamma", 1e-13, gamma, twinGamma)
		expectNear(t, "forward", 1e-13, forward, twinForward)

		sums := uniforms(r, 256*width)
		twinSums := slices.Clone(sums)
		AddOuterProducts(sums, forward[:size], backward[:size], width)
		addOuterProductsGo(twinSums, forward[:size], backward[:size], width)
		expectNear(t, "outer products", 1e-13, sums, twinSums)

		symbols := make([]byte, rows)
		for i := range symbols {
			symbols[i] = byte(r.IntN(256))
		}
		AddBySymbol(sums, gamma, symbols, width)
		addBySymbolGo(twinSums, gamma, symbols, width)
		expectNear(t, "sums by symbol", 1e-13, sums, twinSums)

		for _, reverse := range []bool{false, true} {
			index, twinIndex := make([]uint16, rows), make([]uint16, rows)
			Spread(index, symbols, reverse)
			spreadGo(twinIndex, symbols, reverse)
			if !slices.Equal(index, twinIndex) {
				t.Fatalf("spread: %v, want %v", index, twinIndex)
			}
			half := rows / 2
			pairs := SpreadPairs(index, index[half:], symbols, reverse)
			if pairs != spreadPairsGo(twinIndex, twinIndex[half:], symbols, reverse) || !slices.Equal(index, twinIndex) {
				t.Fatalf("%d pairs: %v, want %v", pairs, index, twinIndex)
			}
		}
	})
}

func TestUntrustedValuesAreFoundAnywhere(t *testing.T) {
	for _, find := range []func([]float64, bool) bool{AnyUntrusted, anyUntrustedGo} {
		for position := range 22 {
			for _, value := range numbers(0, 5e-324, TrustedFloor/2, TrustedFloor) {
				values := slices.Repeat(numbers(1), 22)
				values[position] = value
				small := value < TrustedFloor
				if find(values, false) != small || find(values, true) != (small && value != 0) {
					t.Fatalf("%g at %d is misjudged", value, position)
				}
			}
		}
	}
}
