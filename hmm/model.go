package hmm

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"genewren/hmm/chain"
	"genewren/hmm/internal/vector"
)

// MaxStates is the most states a model may have.
const MaxStates = 10_000

// Model is a hidden Markov model. The algorithms never modify it.
type Model struct {
	Initial    []float64
	Transition chain.Matrix // from row to column
	Emission   Emission
	// Stationary says that Initial is the stationary distribution of
	// Transition, and that training must keep it so.
	Stationary bool
}

// States returns the number of hidden states.
func (m *Model) States() int { return len(m.Initial) }

// Validate reports whether the algorithms can run on m. They assume so.
func (m *Model) Validate() error {
	states := m.States()
	switch {
	case states < 1 || states > MaxStates:
		return fmt.Errorf("%d states; a model has 1 to %d", states, MaxStates)
	case m.Emission == nil || m.Emission.States() != states:
		return fmt.Errorf("the emission is not one of %d states", states)
	case m.Transition.States() != states:
		return fmt.Errorf("%d transition rows for %d states", m.Transition.States(), states)
	case !vector.IsDistribution(m.Initial):
		return errors.New("the initial probabilities are not a distribution")
	}
	for k := range states {
		if columns, row := m.Transition.Row(k); !vector.IsDistribution(row) || int(columns[len(columns)-1]) >= states {
			return fmt.Errorf("transition row %d is not a distribution over %d states", k, states)
		}
	}
	return nil
}

// Missing marks an unobserved position in Sequence.Symbols.
const Missing = 255

// Sequence is a series of observations, in one of two forms. Symbols is the
// compact and fast one, for whole numbers below Missing. Values holds any
// numbers, with NaN for a missing one. A missing observation takes a time step
// and has probability 1 in every state.
type Sequence struct {
	Symbols []byte
	Values  []float64
}

// Len returns the number of positions.
func (x Sequence) Len() int { return len(x.Symbols) + len(x.Values) }

// At returns the observation at position i, or NaN if it is missing.
func (x Sequence) At(i int) float64 {
	switch {
	case x.Values != nil:
		return x.Values[i]
	case x.Symbols[i] == Missing:
		return math.NaN()
	}
	return float64(x.Symbols[i])
}

// Observed returns the number of positions that are not missing.
func (x Sequence) Observed() int {
	n := x.Len() - bytes.Count(x.Symbols, []byte{Missing})
	for _, value := range x.Values {
		if math.IsNaN(value) {
			n--
		}
	}
	return n
}

// Slice returns the positions from from up to, but without, to.
func (x Sequence) Slice(from, to int) Sequence {
	if x.Values != nil {
		return Sequence{Values: x.Values[from:to]}
	}
	return Sequence{Symbols: x.Symbols[from:to]}
}

// Append adds an observation, NaN for a missing one, and keeps the compact
// form for as long as it can.
func (x *Sequence) Append(value float64) {
	if x.Values == nil {
		if math.IsNaN(value) {
			x.Symbols = append(x.Symbols, Missing)
			return
		}
		if value >= 0 && value < Missing && value == math.Trunc(value) {
			x.Symbols = append(x.Symbols, byte(value))
			return
		}
		values := make([]float64, len(x.Symbols))
		for i := range values {
			values[i] = x.At(i)
		}
		*x = Sequence{Values: values}
	}
	x.Values = append(x.Values, value)
}

// ImpossibleError says that a model cannot produce a sequence.
type ImpossibleError struct {
	Sequence int // index among the sequences given; 0 if there was only one
	Position int // the first that no path reaches
}

func (e *ImpossibleError) Error() string {
	return fmt.Sprintf("no path reaches position %d of sequence %d", e.Position+1, e.Sequence+1)
}
