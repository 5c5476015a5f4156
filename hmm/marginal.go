package hmm

import (
	"cmp"
	"slices"
)

// StateAt returns the distribution of the state at a position, given no observations.
func (m *Model) StateAt(position int) []float64 {
	return timesMatrix(m.Initial, m.power(position))
}

// power returns A^steps, by repeated squaring.
func (m *Model) power(steps int) [][]float64 {
	result := newMatrix(m.States(), m.States())
	for k, row := range result {
		row[k] = 1
	}
	for square := m.Transition; steps > 0; steps /= 2 {
		if steps%2 == 1 {
			result = chained(result, square)
		}
		square = chained(square, square)
	}
	return result
}

// chained multiplies two transition matrices. It makes the rows sum to 1
// again, since each squaring would double their error.
func chained(first, second [][]float64) [][]float64 {
	product := make([][]float64, len(first))
	for k, row := range first {
		product[k] = proportions(timesMatrix(row, second), 0, row)
	}
	return product
}

// ExpectedRun returns the mean number of positions that a visit to a state
// lasts: +Inf if it is never left.
func (m *Model) ExpectedRun(state int) float64 {
	row := m.Transition[state]
	return 1 / (sumOf(row[:state]) + sumOf(row[state+1:]))
}

// Observation is a value seen at a position.
type Observation struct {
	Position int
	Value    float64
}

// LogMarginal returns the log of the joint probability, or density, of
// observations at distinct positions, whatever is emitted at the others.
func (m *Model) LogMarginal(observations []Observation) float64 {
	byPosition := func(a, b Observation) int { return cmp.Compare(a.Position, b.Position) }
	states := m.States()
	logs, emitted := logsOf(m.Initial), make([]float64, states)
	position := 0
	for _, o := range slices.SortedFunc(slices.Values(observations), byPosition) {
		into := newMatrix(states, states)
		for k, row := range m.power(o.Position - position) {
			for l, p := range row {
				into[l][k] = logOf(p)
			}
		}
		logStep(logs, slices.Clone(logs), into)
		logEmission(m.Emission, o.Value, emitted)
		addTo(logs, emitted)
		position = o.Position
	}
	return logDot(logs, make([]float64, states))
}
