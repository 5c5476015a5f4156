// Package vector holds arithmetic on rows of probabilities and of their logarithms.
package vector

import (
	"math"
	"slices"
)

// Sum adds the values, from first to last.
func Sum(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum
}

// Scale multiplies each value by factor.
func Scale(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}

// Add adds values to the start of dst.
func Add(dst, values []float64) {
	dst = dst[:len(values)]
	for i, v := range values {
		dst[i] += v
	}
}

// AddScaled adds factor times values to the start of dst.
func AddScaled(dst, values []float64, factor float64) {
	dst = dst[:len(values)]
	for i, v := range values {
		dst[i] += factor * v
	}
}

// Fill sets each value to v.
func Fill(values []float64, v float64) {
	for i := range values {
		values[i] = v
	}
}

// ArgMax returns the first index of the largest value.
func ArgMax(values []float64) int {
	best, top := 0, values[0]
	for i, v := range values {
		if v > top {
			best, top = i, v
		}
	}
	return best
}

// IsDistribution reports whether a row is not negative and sums to 1.
func IsDistribution(row []float64) bool {
	return !slices.ContainsFunc(row, func(p float64) bool { return !(p >= 0) }) && math.Abs(Sum(row)-1) < 1e-9
}

// Proportions returns counts as a distribution, after adding the pseudocount
// wherever they or previous are above 0. With nothing to count it copies previous.
func Proportions(counts []float64, pseudocount float64, previous []float64) []float64 {
	row := Smoothed(counts, pseudocount, previous)
	total := Sum(row)
	if total == 0 {
		return slices.Clone(previous)
	}
	for i := range row {
		row[i] /= total
	}
	return row
}

// Smoothed returns counts with the pseudocount added wherever they or previous are above 0.
func Smoothed(counts []float64, pseudocount float64, previous []float64) []float64 {
	row := slices.Clone(counts)
	for i, count := range counts {
		if count > 0 || previous[i] > 0 {
			row[i] += pseudocount
		}
	}
	return row
}

// NewTable returns rows of zeros.
func NewTable(rows, columns int) [][]float64 {
	cells := make([]float64, rows*columns)
	table := make([][]float64, rows)
	for i := range table {
		table[i] = cells[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return table
}
