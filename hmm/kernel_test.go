package hmm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Where the machine has AVX2, these tests hold each assembly kernel to its Go twin.

func eachKernelSize(test func(r *rand.Rand, width, rows int)) {
	r := rand.New(rand.NewPCG(1, 7))
	for _, width := range []int{2, 8, 16, 24, 32, 40, 64} {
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

func randomSteps(r *rand.Rand, width, rows int) (s, twin steps) {
	s = steps{
		width: width, matrix: uniforms(r, 3*width*width), emission: uniforms(r, 3*width),
		matrixStride: r.IntN(2) * width * width, emissionStride: r.IntN(2) * width,
		before: uniforms(r, (rows+2)*width), after: uniforms(r, (rows+1)*width),
	}
	scaleBy(s.matrix, 0.1/float64(width))
	for range rows {
		s.index = append(s.index, uint16(r.IntN(3)))
	}
	twin = s
	twin.before, twin.after = slices.Clone(s.before), slices.Clone(s.after)
	return s, twin
}

func TestSweepKernelsEqualTheirTwins(t *testing.T) {
	stoppedEarly := 0
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		s, twin := randomSteps(r, width, rows)
		got, want := sweepSums(&s, rows/3), sweepSumsGo(&twin, rows/3)
		if got != want {
			t.Fatalf("width %d: stopped at %d, want %d", width, got, want)
		}
		if got < rows {
			stoppedEarly++
		}
		expectNear(t, "sums before", 1e-13, logsOf(s.before), logsOf(twin.before))
		expectNear(t, "sums after", 1e-13, logsOf(s.after), logsOf(twin.after))

		s, twin = randomSteps(r, width, rows)
		s.matrix[1] = math.Inf(-1)
		sweepMaxima(&s)
		sweepMaximaGo(&twin)
		expectNear(t, "maxima before", 0, s.before, twin.before)
		expectNear(t, "maxima after", 0, s.after, twin.after)
	})
	if stoppedEarly == 0 {
		t.Error("no sweep stopped to rescale")
	}
}

func TestPosteriorKernelsEqualTheirTwins(t *testing.T) {
	eachKernelSize(func(r *rand.Rand, width, rows int) {
		size := rows * width
		forward, backward := uniforms(r, size+width), uniforms(r, size+width)
		gamma, twinGamma, twinForward := make([]float64, size), make([]float64, size), slices.Clone(forward)
		expectNear(t, "smallest sum", 1e-13, numbers(combine(gamma, forward, backward, width)),
			numbers(combineGo(twinGamma, twinForward, backward, width)))
		expectNear(t, "gamma", 1e-13, gamma, twinGamma)
		expectNear(t, "forward", 1e-13, forward, twinForward)

		sums := uniforms(r, 256*width)
		twinSums := slices.Clone(sums)
		addOuterProducts(sums, forward[:size], backward[:size], width)
		addOuterProductsGo(twinSums, forward[:size], backward[:size], width)
		expectNear(t, "outer products", 1e-13, sums, twinSums)

		symbols := make([]byte, rows)
		for i := range symbols {
			symbols[i] = byte(r.IntN(256))
		}
		addBySymbol(sums, gamma, symbols, width)
		addBySymbolGo(twinSums, gamma, symbols, width)
		expectNear(t, "sums by symbol", 1e-13, sums, twinSums)

		for _, reverse := range []bool{false, true} {
			index, twinIndex := make([]uint16, rows), make([]uint16, rows)
			spread(index, symbols, reverse)
			spreadGo(twinIndex, symbols, reverse)
			if !slices.Equal(index, twinIndex) {
				t.Fatalf("spread: %v, want %v", index, twinIndex)
			}
		}
	})
}

func TestUntrustedValuesAreFoundAnywhere(t *testing.T) {
	for _, find := range []func([]float64, bool) bool{anyUntrusted, anyUntrustedGo} {
		for position := range 22 {
			for _, value := range numbers(0, 5e-324, trustedFloor/2, trustedFloor) {
				values := slices.Repeat(numbers(1), 22)
				values[position] = value
				small := value < trustedFloor
				if find(values, false) != small || find(values, true) != (small && value != 0) {
					t.Fatalf("%g at %d is misjudged", value, position)
				}
			}
		}
	}
}
