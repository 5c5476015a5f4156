package hmm

import "math/rand/v2"

// Sampler draws one sequence from a model, a position at a time.
type Sampler struct {
	model  *Model
	random *rand.Rand
	state  int // -1 before the first position
}

// NewSampler starts a sequence.
func NewSampler(m *Model, r *rand.Rand) *Sampler { return &Sampler{m, r, -1} }

// Next returns the state and the observation of the next position.
func (s *Sampler) Next() (state int, value float64) {
	if s.state < 0 {
		s.state = drawIndex(s.model.Initial, s.random)
	} else {
		states, probabilities := s.model.Transition.Row(s.state)
		s.state = int(states[drawIndex(probabilities, s.random)])
	}
	return s.state, s.model.Emission.Draw(s.state, s.random)
}
