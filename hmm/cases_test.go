package hmm

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"genewren/hmm/chain"
)

// The reference answers of testdata/cases.json were computed with numpy, and
// most were checked with hmmlearn or exact fractions.

type caseModel struct {
	Initial    []float64
	Transition [][]float64
	Emission   Categorical
	Rates      Poisson
}

func (c caseModel) model() *Model {
	m := &Model{Initial: c.Initial, Transition: chain.FromRows(c.Transition), Emission: c.Emission}
	if c.Rates != nil {
		m.Emission = c.Rates
	}
	return m
}

type sequenceCase struct {
	caseModel
	Name         string
	Observations [][]*float64
	Expected     struct {
		Impossible      bool
		FirstImpossible int `json:"first_impossible"`
		Logliks         []float64
		ViterbiLogprobs []float64 `json:"viterbi_logprobs"`
		Posteriors      [][][]float64
		After1          caseModel `json:"after_1"`
		After10         caseModel `json:"after_10"`
	}
}

func (c sequenceCase) sequences() []Sequence {
	sequences := make([]Sequence, len(c.Observations))
	for i, observations := range c.Observations {
		for _, value := range observations {
			if value == nil {
				value = new(math.NaN())
			}
			sequences[i].Append(*value)
		}
	}
	return sequences
}

type referenceCases struct {
	Cases     []sequenceCase
	Marginals []struct {
		caseModel
		Stationary []float64
		Points     []struct {
			Start       string
			Times       []int
			Values      []float64
			Probability float64
		}
	}
	Stationary []struct {
		Name       string
		Transition [][]float64
		Stationary []float64
	}
}

func readCases(t *testing.T) (cases referenceCases) {
	t.Helper()
	text, err := os.ReadFile("testdata/cases.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases.Cases) == 0 || len(cases.Marginals) == 0 || len(cases.Stationary) == 0 {
		t.Fatal("cannot read the cases: ", err)
	}
	return cases
}

func mustTrain(t *testing.T, m *Model, sequences []Sequence, o TrainOptions) Fit {
	t.Helper()
	fit, err := Train(t.Context(), m, NewCorpus(sequences...), o)
	if err == nil {
		err = fit.Model.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

func TestReferenceSequences(t *testing.T) {
	for _, c := range readCases(t).Cases {
		t.Run(c.Name, func(t *testing.T) {
			m, sequences, want := c.model(), c.sequences(), c.Expected
			e := NewEngine(m)
			if want.Impossible {
				_, err := Train(t.Context(), m, NewCorpus(sequences...), TrainOptions{})
				expectImpossibleAt(t, err, want.FirstImpossible)
				return
			}
			for i, x := range sequences {
				expectEngineEqualsPlain(t, e, m, x)
				expectNear(t, "totals", 1e-9, numbers(e.Forward(x), e.BestPathLogProb(x)), numbers(want.Logliks[i], want.ViterbiLogprobs[i]))
				posterior, _ := NewPlain(m).Posterior(x)
				expectNear(t, "posterior", 1e-9, flattened(posterior), flattened(want.Posteriors[i]))
			}
			for iterations, after := range map[int]caseModel{1: want.After1, 10: want.After10} {
				fit := mustTrain(t, m, sequences, TrainOptions{MaxIterations: iterations})
				expectNear(t, "fitted", 1e-8, parametersOf(fit.Model), parametersOf(after.model()))
			}
		})
	}
}

func TestReferenceMarginals(t *testing.T) {
	for _, c := range readCases(t).Marginals {
		for _, point := range c.Points {
			m := c.model()
			if point.Start == "stationary" {
				m.Initial, _ = m.Transition.Stationary()
				expectNear(t, "stationary", 1e-11, m.Initial, c.Stationary)
			}
			var positions []int
			for _, time := range slices.Backward(point.Times) {
				positions = append(positions, time-1)
			}
			logProb, err := m.Marginal(positions)
			if err != nil {
				t.Fatal(err)
			}
			slices.Reverse(point.Values)
			expectNear(t, "marginal", 1e-11, numbers(math.Exp(logProb(point.Values))), numbers(point.Probability))
		}
	}
}

func TestReferenceStationaryDistributions(t *testing.T) {
	for _, c := range readCases(t).Stationary {
		got, err := new(chain.FromRows(c.Transition)).Stationary()
		if errors.Is(err, chain.ErrSeveralStationary) != (c.Stationary == nil) {
			t.Errorf("%s: error %v", c.Name, err)
		}
		expectNear(t, c.Name, 1e-11, got, c.Stationary)
	}
}

// The figures are Zucchini and MacDonald's (2009), to their four decimals.
func TestPublishedEarthquakeFits(t *testing.T) {
	published := map[int][]float64{2: {341.8787, 342.3183}, 3: {328.5275, 329.4603}}
	for _, c := range readCases(t).Cases {
		if !strings.HasPrefix(c.Name, "earthquakes") {
			continue
		}
		m := c.model()
		for _, want := range published[m.States()] {
			fit := mustTrain(t, m, c.sequences(), TrainOptions{MaxIterations: 1000, Tolerance: 1e-8})
			if !fit.Converged || math.Abs(fit.LogLikelihood+want) > 5e-5 {
				t.Errorf("%s, stationary %v: -log L = %.5f, want %.4f", c.Name, m.Stationary, -fit.LogLikelihood, want)
			}
			m.Initial, _ = m.Transition.Stationary()
			m.Stationary = true
		}
		delete(published, m.States())
	}
	if len(published) > 0 {
		t.Errorf("no case for %v", published)
	}
}
