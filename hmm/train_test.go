package hmm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

func twoStates(e Emission) *Model {
	return &Model{Initial: numbers(0.5, 0.5), Transition: [][]float64{{0.95, 0.05}, {0.1, 0.9}}, Emission: e}
}

func TestTrainingRecoversSimulatedParameters(t *testing.T) {
	for _, c := range []struct{ truth, guess Emission }{
		{Categorical{{0.7, 0.2, 0.1}, {0.1, 0.3, 0.6}}, Categorical{{0.4, 0.3, 0.3}, {0.3, 0.3, 0.4}}},
		{Poisson{2, 7}, Poisson{1, 10}},
		{Poisson{1000, 1100}, Poisson{990, 1200}},
		{Gaussian{numbers(-1, 2), numbers(0.5, 1.5)}, Gaussian{numbers(0, 1), numbers(1, 1)}},
		{Gaussian{numbers(1e9, 1e9+3), numbers(0.5, 1.5)}, Gaussian{numbers(1e9-1, 1e9+1), numbers(1, 1)}},
	} {
		truth, guess := twoStates(c.truth), twoStates(c.guess)
		guess.Transition = [][]float64{{0.7, 0.3}, {0.3, 0.7}}
		x := randomSequence(rand.New(rand.NewPCG(1, 8)), truth, 50_000, 0.05)
		fit := mustTrain(t, guess, []Sequence{x}, TrainOptions{MaxIterations: 200, Tolerance: 1e-2})
		expectNear(t, "transition", 0.01, flattened(fit.Model.Transition), flattened(truth.Transition))
		expectNear(t, "emission", 0.02, emissionParameters(fit.Model.Emission), emissionParameters(c.truth))
	}
}

// Train reports a fall as an error, so this also shows that every update climbs.
func TestTrainingClimbsFromAnyModel(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 9))
		s := randomShape(r, 1, 2, 3, 5)
		m := randomModel(r, s)
		if delta, unique := Stationary(m.Transition); unique && seed%2 == 0 {
			m.Initial, m.Stationary = delta, true
		}
		var sequences []Sequence
		for range 1 + r.IntN(6) {
			sequences = append(sequences, randomSequence(r, m, r.IntN(40), s.missing))
		}
		o := TrainOptions{MaxIterations: 8, Pseudocount: float64(seed % 3 / 2), Restarts: 1, Seed: seed}
		fit, err := Train(t.Context(), m, sequences, o)
		if err == nil {
			err = fit.Model.Validate()
		}
		if err != nil {
			t.Fatalf("seed %d, %v: %v", seed, s, err)
		}
		if m.Stationary {
			expectNear(t, "δA", 1e-12, timesMatrix(fit.Model.Initial, fit.Model.Transition), fit.Model.Initial)
		}
	}
}

// With many short sequences the starts outweigh the transitions.
func TestStationaryUpdateIsAMaximum(t *testing.T) {
	m := twoStates(Poisson{1, 2})
	m.Stationary = true
	c := NewCounts(m)
	c.Initial, c.Transition = numbers(10, 90), [][]float64{{30, 2}, {5, 8}}
	got := c.Estimate(0).Transition
	objective := func(a, b float64) float64 {
		return stationaryFit{c.Initial, c.Transition}.evaluate([][]float64{{1 - a, a}, {b, 1 - b}}).objective
	}
	for _, step := range [][2]float64{{1e-4, 0}, {-1e-4, 0}, {0, 1e-4}, {0, -1e-4}, {1e-4, 1e-4}, {-1e-4, -1e-4}} {
		if objective(got[0][1]+step[0], got[1][0]+step[1]) > objective(got[0][1], got[1][0]) {
			t.Errorf("%v is improved by the step %v", got, step)
		}
	}
}

func TestTrainingIsTheSameOnAnyThreads(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 10))
	m := twoStates(Categorical{{0.7, 0.3}, {0.2, 0.8}})
	var sequences []Sequence
	for range 12 {
		sequences = append(sequences, randomSequence(r, m, r.IntN(batchLength), 0.01))
	}
	one := mustTrain(t, m, sequences, TrainOptions{MaxIterations: 3, Threads: 1})
	many := mustTrain(t, m, sequences, TrainOptions{MaxIterations: 3, Threads: 5})
	expectNear(t, "parameters", 0, parametersOf(many.Model), parametersOf(one.Model))

	sequences[10].Symbols[7] = 2
	_, err := Train(t.Context(), m, sequences, TrainOptions{Threads: 5})
	if e, ok := errors.AsType[*ImpossibleError](err); !ok || *e != (ImpossibleError{10, 7}) {
		t.Errorf("error %v, want position 8 of sequence 11", err)
	}
}

func TestRestartsSeparateASymmetricStart(t *testing.T) {
	sequences := []Sequence{randomSequence(rand.New(rand.NewPCG(1, 11)), twoStates(Poisson{2, 9}), 500, 0)}
	start := twoStates(Poisson{5, 5})
	start.Transition = [][]float64{{0.5, 0.5}, {0.5, 0.5}}
	o := TrainOptions{MaxIterations: 100, Tolerance: 1e-6}
	stuck := mustTrain(t, start, sequences, o)
	o.Restarts = 3
	if free := mustTrain(t, start, sequences, o); free.Run == 0 || free.LogLikelihood < stuck.LogLikelihood+100 {
		t.Errorf("restarts reach %g, against %g without", free.LogLikelihood, stuck.LogLikelihood)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	o := TrainOptions{MaxIterations: math.MaxInt, Report: func(int, int, float64) { cancel() }}
	if _, err := Train(ctx, twoStates(Poisson{1, 2}), []Sequence{{Symbols: []byte{1}}}, o); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestKnownPathsAreCounted(t *testing.T) {
	c := NewCounts(twoStates(Categorical{{0.5, 0.5}, {0.5, 0.5}}))
	// Position 5 is unlabelled, so no transition leads into the last run.
	c.AddPath(Sequence{Symbols: []byte{0, 0, 1, Missing, 1, 0, 1}}, []Run{{0, 3, 0}, {3, 5, 1}, {6, 7, 0}})
	expectNear(t, "estimate", 1e-15, parametersOf(c.Estimate(0)), numbers(1, 0, 2./3, 1./3, 0, 1, 0.5, 0.5, 0, 1))
	expectNear(t, "smoothed", 1e-15, parametersOf(c.Estimate(1)), numbers(2./3, 1./3, 0.6, 0.4, 1./3, 2./3, 0.5, 0.5, 1./3, 2./3))
}

func TestPoissonDrawsHaveTheirMeanAndVariance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 12))
	for _, rate := range numbers(0.5, 30, 250, 1e4, 1e12) {
		const draws = 20_000
		var m moments
		for range draws {
			m.merge(moments{weight: 1, mean: Poisson{rate}.Draw(0, r)})
		}
		if math.Abs(m.mean-rate) > 4*math.Sqrt(rate/draws) || math.Abs(m.sd()/math.Sqrt(rate)-1) > 0.03 {
			t.Errorf("rate %g: mean %g, standard deviation %g", rate, m.mean, m.sd())
		}
	}
}

func TestStateDistributionTendsToTheStationaryOne(t *testing.T) {
	m := twoStates(Poisson{1, 2})
	expectNear(t, "first", 0, m.StateAt(0), m.Initial)
	expectNear(t, "second", 1e-15, m.StateAt(1), numbers(0.525, 0.475))
	expectNear(t, "last", 1e-15, m.StateAt(math.MaxInt), numbers(2./3, 1./3))
	expectNear(t, "runs", 1e-15, numbers(m.ExpectedRun(0), m.ExpectedRun(1)), numbers(20, 10))
}

func TestPoissonProbabilitiesSumToOne(t *testing.T) {
	for _, rate := range numbers(0, 3, 1000, 1e8) {
		sum, logs := 0.0, numbers(0)
		for x := math.Floor(rate - 9*math.Sqrt(rate)); x < rate+9*math.Sqrt(rate)+20; x++ {
			Poisson{rate}.LogProbs(x, logs)
			sum += math.Exp(logs[0])
		}
		expectNear(t, "sum", 1e-11, numbers(sum), numbers(1))
	}
}
