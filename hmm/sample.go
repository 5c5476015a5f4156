package hmm

import "math/rand/v2"

// Sampler draws one sequence from a model, a position at a time.
type Sampler struct {
	model  *Model
	random *rand.Rand
	next   []float64 // distribution of the next state
}

// NewSampler starts a sequence.
func NewSampler(m *Model, r *rand.Rand) *Sampler {
	return &Sampler{m, r, m.Initial}
}

// Next returns the state and the observation of the next position.
func (s *Sampler) Next() (state int, value float64) {
	state = drawIndex(s.next, s.random)
	s.next = s.model.Transition[state]
	return state, s.model.Emission.Draw(state, s.random)
}
