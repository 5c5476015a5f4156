package hmm

import (
	"math"
	"slices"
)

// Counts are the starts, transitions and emissions of some sequences, expected
// under a model or read from known paths.
type Counts struct {
	Initial       []float64
	Transition    [][]float64
	Emission      Tally
	LogLikelihood float64 // of the sequences, if the counts are expected ones

	model *Model
}

// NewCounts returns empty counts for re-estimating m.
func NewCounts(m *Model) *Counts {
	return &Counts{
		Initial:    make([]float64, m.States()),
		Transition: newMatrix(m.States(), m.States()),
		Emission:   m.Emission.NewTally(),
		model:      m,
	}
}

// addTransitions adds a matrix that is stored row after row.
func (c *Counts) addTransitions(xi []float64) {
	for k, row := range c.Transition {
		addTo(row, xi[k*len(row):][:len(row)])
	}
}

func (c *Counts) merge(other *Counts) {
	addTo(c.Initial, other.Initial)
	for k, row := range other.Transition {
		addTo(c.Transition[k], row)
	}
	c.Emission.Merge(other.Emission)
	c.LogLikelihood += other.LogLikelihood
}

// Run is a stretch of positions, from From up to but without To, in one state.
type Run struct{ From, To, State int }

// AddPath counts a known path through x, given as ascending runs that do not
// overlap. Positions outside the runs are unknown and count for nothing.
func (c *Counts) AddPath(x Sequence, path []Run) {
	weights := make([]float64, len(c.Initial))
	for i, run := range path {
		if run.From == 0 {
			c.Initial[run.State]++
		} else if i > 0 && path[i-1].To == run.From {
			c.Transition[path[i-1].State][run.State]++
		}
		c.Transition[run.State][run.State] += float64(run.To - run.From - 1)
		weights[run.State] = 1
		for position := run.From; position < run.To; position++ {
			if value := x.At(position); !math.IsNaN(value) {
				c.Emission.Add(value, weights)
			}
		}
		weights[run.State] = 0
	}
}

// Estimate returns the likeliest model, after adding the pseudocount to every
// count. A row with no counts keeps the values of the model being re-estimated.
func (c *Counts) Estimate(pseudocount float64) *Model {
	previous := c.model
	m := &Model{Emission: c.Emission.Estimate(pseudocount), Stationary: previous.Stationary}
	for k, row := range c.Transition {
		m.Transition = append(m.Transition, proportions(row, pseudocount, previous.Transition[k]))
	}
	if !m.Stationary {
		m.Initial = proportions(c.Initial, pseudocount, previous.Initial)
		return m
	}
	fit := stationaryFit{starts: c.Initial}
	for _, row := range c.Transition {
		row = slices.Clone(row)
		for l := range row {
			row[l] += pseudocount
		}
		fit.transitions = append(fit.transitions, row)
	}
	m.Transition, m.Initial = fit.maximise(previous.Transition, m.Transition)
	return m
}
