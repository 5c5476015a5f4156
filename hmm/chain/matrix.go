// Package chain holds the mathematics of Markov chains: their transition
// matrices, stationary distributions and powers. A matrix holds only the
// transitions that exist, and time and memory follow their number.
package chain

import (
	"slices"

	"genewren/hmm/internal/vector"
)

// Matrix is a square matrix in compressed sparse rows. Matrices may share their
// Starts and Columns, so those are never changed.
type Matrix struct {
	Starts  []int32 // row k has the entries from Starts[k] up to Starts[k+1]
	Columns []int32 // ascending within a row
	Values  []float64
}

// FromRows returns the entries of a square table that are not 0.
func FromRows(rows [][]float64) Matrix {
	var m Matrix
	for _, row := range rows {
		for l, v := range row {
			m.Append(l, v)
		}
		m.EndRow()
	}
	return m
}

// Append adds an entry to the row being built, unless it is 0.
func (m *Matrix) Append(column int, value float64) {
	if value != 0 {
		m.Columns, m.Values = append(m.Columns, int32(column)), append(m.Values, value)
	}
}

// EndRow ends the row being built.
func (m *Matrix) EndRow() {
	if m.Starts == nil {
		m.Starts = []int32{0}
	}
	m.Starts = append(m.Starts, int32(len(m.Values)))
}

// States returns the number of rows.
func (m *Matrix) States() int { return max(len(m.Starts)-1, 0) }

// Row returns the entries of row k.
func (m *Matrix) Row(k int) (columns []int32, values []float64) {
	from, to := m.Starts[k], m.Starts[k+1]
	return m.Columns[from:to], m.Values[from:to]
}

// RowValues returns the values of row k.
func (m *Matrix) RowValues(k int) []float64 { return m.Values[m.Starts[k]:m.Starts[k+1]] }

// Index returns the place in Values of row k and column l, or -1 if it has none.
func (m *Matrix) Index(k, l int) int {
	columns, _ := m.Row(k)
	if i, found := slices.BinarySearch(columns, int32(l)); found {
		return int(m.Starts[k]) + i
	}
	return -1
}

// Rows returns the whole table, with 0 where there is no entry.
func (m *Matrix) Rows() [][]float64 {
	rows := vector.NewTable(m.States(), m.States())
	for k, row := range rows {
		columns, values := m.Row(k)
		for i, l := range columns {
			row[l] = values[i]
		}
	}
	return rows
}

// With returns other values in the same places.
func (m *Matrix) With(values []float64) Matrix { return Matrix{m.Starts, m.Columns, values} }

// MapRows returns a matrix with the same places, whose row k has the values that row gives.
func (m *Matrix) MapRows(row func(k int) []float64) Matrix {
	values := make([]float64, 0, len(m.Values))
	for k := range m.States() {
		values = append(values, row(k)...)
	}
	return m.With(values)
}

// Transposed returns the matrix with rows for columns.
func (m *Matrix) Transposed() Matrix {
	t := Matrix{make([]int32, len(m.Starts)), make([]int32, len(m.Columns)), make([]float64, len(m.Values))}
	for _, l := range m.Columns {
		t.Starts[l+1]++
	}
	for l := range m.States() {
		t.Starts[l+1] += t.Starts[l]
	}
	free := slices.Clone(t.Starts)
	for k := range m.States() {
		columns, values := m.Row(k)
		for i, l := range columns {
			t.Columns[free[l]], t.Values[free[l]] = int32(k), values[i]
			free[l]++
		}
	}
	return t
}

// Step returns the row vector times the matrix.
func (m *Matrix) Step(row []float64) []float64 { return m.step(make([]float64, len(row)), row) }

// Steps returns the row vector times a power of the matrix.
func (m *Matrix) Steps(row []float64, times int) []float64 {
	row, spare := slices.Clone(row), make([]float64, len(row))
	for range times {
		clear(spare)
		row, spare = m.step(spare, row), row
	}
	return row
}

func (m *Matrix) step(next, row []float64) []float64 {
	for k, v := range row {
		if v != 0 {
			columns, values := m.Row(k)
			for i, l := range columns {
				next[l] += v * values[i]
			}
		}
	}
	return next
}

// ExpectedRun returns the mean number of steps that a visit to a state lasts:
// +Inf if it is never left.
func (m *Matrix) ExpectedRun(state int) float64 {
	leave := 0.0
	columns, values := m.Row(state)
	for i, l := range columns {
		if int(l) != state {
			leave += values[i]
		}
	}
	return 1 / leave
}
