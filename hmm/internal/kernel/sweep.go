package kernel

import (
	"math"

	"genewren/hmm/chain"
)

// Steps describes a run of the recurrence
//
//	After[i]    = Before[i] ∘ Emission[Index[i]]
//	Before[i+1] = After[i] × Matrix[MatrixIndex[i]]
//
// from Before[0]. Strides count numbers. With a stride of 0 all steps share one
// operand, or write over one row.
type Steps struct {
	Width              int
	Matrix             []float64 // as Arrange leaves it
	MatrixStride       int
	Sparse             *chain.Matrix // if set, stands for Matrix; its row l has the terms of entry l
	Emission           []float64
	EmissionStride     int
	Index, MatrixIndex []uint16
	Before, After      []float64
	BeforeStride       int
	AfterStride        int
}

// BeforeRow returns row i of Before.
func (s *Steps) BeforeRow(i int) []float64 { return s.Before[i*s.BeforeStride:][:s.Width] }

// AfterRow returns row i of After.
func (s *Steps) AfterRow(i int) []float64 { return s.After[i*s.AfterStride:][:s.Width] }

// at returns the rows of step i.
func (s *Steps) at(i int) (before, emission, after, next []float64) {
	return s.BeforeRow(i), s.Emission[int(s.Index[i])*s.EmissionStride:][:s.Width], s.AfterRow(i), s.BeforeRow(i + 1)
}

// Sums takes the steps from from on, and stops after one that leaves a whole
// row below RescaleBelow. It returns the number of the next step.
func Sums(s *Steps, from int) int {
	if s.Sparse != nil {
		return sparseSums(s, from)
	}
	return sums(s, from)
}

// SumsSideBySide is Sums, to the bit, for two runs at once, and stops when either
// would. A step waits for the one before, so two take little longer than one. The
// runs have the same length and Emission, a row for each index, and one matrix each.
// Where that would gain nothing, it takes no step.
func SumsSideBySide(s, t *Steps, from int) int {
	if s.Sparse != nil {
		return from
	}
	return sumsSideBySide(s, t, from)
}

// Maxima takes all the steps on logarithms, with + for × and the maximum for +.
func Maxima(s *Steps) {
	if s.Sparse != nil {
		sparseMaxima(s)
	} else {
		maxima(s)
	}
}

func sumsGo(s *Steps, from int) int {
	if s.Width == 2 {
		return sumsOfTwoStatesGo(s, from)
	}
	for i := from; i < len(s.Index); i++ {
		before, emission, after, next := s.at(i)
		matrix := s.Matrix[int(s.MatrixIndex[i])*s.MatrixStride:]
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
			large = large || a >= RescaleBelow || b >= RescaleBelow || c >= RescaleBelow || d >= RescaleBelow
		}
		if !large {
			return i + 1
		}
	}
	return len(s.Index)
}

func sumsOfTwoStatesGo(s *Steps, from int) int {
	a, b := s.Before[from*s.BeforeStride], s.Before[from*s.BeforeStride+1]
	for i := from; i < len(s.Index); i++ {
		e := (*[2]float64)(s.Emission[int(s.Index[i])*s.EmissionStride:])
		m := (*[4]float64)(s.Matrix[int(s.MatrixIndex[i])*s.MatrixStride:])
		*(*[2]float64)(s.After[i*s.AfterStride:]) = [2]float64{a * e[0], b * e[1]}
		// Grouped so that only one product and one sum wait for the previous step.
		a, b = a*(e[0]*m[0])+b*(e[1]*m[2]), a*(e[0]*m[1])+b*(e[1]*m[3])
		*(*[2]float64)(s.Before[(i+1)*s.BeforeStride:]) = [2]float64{a, b}
		if a < RescaleBelow && b < RescaleBelow {
			return i + 1
		}
	}
	return len(s.Index)
}

func maximaGo(s *Steps) {
	if s.Width == 2 {
		maximaOfTwoStatesGo(s)
		return
	}
	for i := range s.Index {
		before, emission, after, next := s.at(i)
		matrix := s.Matrix[int(s.MatrixIndex[i])*s.MatrixStride:]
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

func maximaOfTwoStatesGo(s *Steps) {
	a, b := s.Before[0], s.Before[1]
	for i, index := range s.Index {
		e := (*[2]float64)(s.Emission[int(index)*s.EmissionStride:])
		m := (*[4]float64)(s.Matrix[int(s.MatrixIndex[i])*s.MatrixStride:])
		*(*[2]float64)(s.After[i*s.AfterStride:]) = [2]float64{a + e[0], b + e[1]}
		a, b = max(a+(e[0]+m[0]), b+(e[1]+m[2])), max(a+(e[0]+m[1]), b+(e[1]+m[3]))
		*(*[2]float64)(s.Before[(i+1)*s.BeforeStride:]) = [2]float64{a, b}
	}
}
