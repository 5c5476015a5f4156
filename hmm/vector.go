package hmm

import (
	"math"
	"slices"
)

func sumOf(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum
}

func scaleBy(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}

func addTo(dst, values []float64) {
	for i, v := range values {
		dst[i] += v
	}
}

// argMax returns the first index of the largest value.
func argMax(values []float64) int {
	best := 0
	for i, v := range values {
		if v > values[best] {
			best = i
		}
	}
	return best
}

func impossible(logProb float64) bool { return math.IsInf(logProb, -1) }

func logsOf(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = logOf(v)
	}
	return logs
}

// logOf is math.Log, made right for subnormal numbers on every platform.
func logOf(v float64) float64 {
	if v < 0x1p-1022 {
		return math.Log(v*0x1p64) - 64*math.Ln2
	}
	return math.Log(v)
}

// logDot returns log Σ exp(a[i] + b[i]).
func logDot(a, b []float64) float64 {
	top := math.Inf(-1)
	for i, v := range a {
		if v+b[i] > top {
			top = v + b[i]
		}
	}
	if impossible(top) {
		return top
	}
	const negligible = -50 // e^-50 is below the rounding of a sum that is at least 1
	sum := 0.0
	for i, v := range a {
		if d := v + b[i] - top; d == 0 {
			sum++
		} else if d > negligible {
			sum += math.Exp(d)
		}
	}
	return top + math.Log(sum)
}

// lowerToZero subtracts the largest of some logarithms from each and returns it.
func lowerToZero(logs []float64) float64 {
	top := logs[argMax(logs)]
	if !impossible(top) {
		for i := range logs {
			logs[i] -= top
		}
	}
	return top
}

// softMax turns log weights into probabilities, in place.
func softMax(logs []float64) {
	lowerToZero(logs)
	for i, v := range logs {
		logs[i] = math.Exp(v)
	}
	scaleBy(logs, 1/sumOf(logs))
}

// proportions returns counts plus a pseudocount as a distribution, or a copy
// of fallback when there is nothing to count.
func proportions(counts []float64, pseudocount float64, fallback []float64) []float64 {
	total := sumOf(counts) + pseudocount*float64(len(counts))
	if total == 0 {
		return slices.Clone(fallback)
	}
	row := make([]float64, len(counts))
	for i, count := range counts {
		row[i] = (count + pseudocount) / total
	}
	return row
}

func newMatrix(rows, columns int) [][]float64 {
	cells := make([]float64, rows*columns)
	matrix := make([][]float64, rows)
	for i := range matrix {
		matrix[i] = cells[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return matrix
}

func transposed(matrix [][]float64) [][]float64 {
	result := newMatrix(len(matrix), len(matrix))
	for k, row := range matrix {
		for l, v := range row {
			result[l][k] = v
		}
	}
	return result
}

// timesMatrix returns the row vector times the square matrix.
func timesMatrix(vector []float64, matrix [][]float64) []float64 {
	result := make([]float64, len(vector))
	for k, v := range vector {
		for l, a := range matrix[k] {
			result[l] += v * a
		}
	}
	return result
}
