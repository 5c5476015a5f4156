package hmm

import (
	"cmp"
	"slices"

	"genewren/hmm/chain"
	"genewren/hmm/internal/kernel"
	"genewren/hmm/internal/vector"
)

// StateAt returns the distribution of the state at a position, given no
// observations. It fails as chain.Matrix.Power does.
func (m *Model) StateAt(position int) ([]float64, error) {
	power, times, err := m.Transition.Power(position)
	return power.Steps(m.Initial, times), err
}

// Marginal returns a function that gives the log of the joint probability, or
// density, of observations at some distinct positions, whatever is emitted at the
// others. It fails as chain.Matrix.Power does.
func (m *Model) Marginal(positions []int) (logProb func(values []float64) float64, err error) {
	type leap struct {
		observation int
		into        chain.Matrix // logarithms
		times       int
	}
	leaps := make([]leap, len(positions))
	for i := range leaps {
		leaps[i].observation = i
	}
	slices.SortFunc(leaps, func(a, b leap) int { return cmp.Compare(positions[a.observation], positions[b.observation]) })
	previous := 0
	for i, each := range leaps {
		power, times, err := m.Transition.Power(positions[each.observation] - previous)
		if err != nil {
			return nil, err
		}
		outOf := power.With(vector.Logs(power.Values))
		leaps[i].into, leaps[i].times, previous = outOf.Transposed(), times, positions[each.observation]
	}
	logProbs, initial := logProbsOf(m.Emission), vector.Logs(m.Initial)
	return func(values []float64) float64 {
		logs, spare := slices.Clone(initial), make([]float64, len(initial))
		for _, each := range leaps {
			for range each.times {
				kernel.LogSums(spare, logs, &each.into, 0, len(logs))
				logs, spare = spare, logs
			}
			logProbs(values[each.observation], spare)
			vector.Add(logs, spare)
		}
		return vector.LogSum(logs)
	}, nil
}
