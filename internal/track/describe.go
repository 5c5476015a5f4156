package track

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/observe"
)

// Describe writes a row for each state: its initial and stationary probability,
// the latter NA if it is not unique, and the mean length of its runs.
func Describe(w io.Writer, m *modelfile.Model, o Options) (unique bool, err error) {
	stationary, unique := hmm.Stationary(m.Transition)
	text := []byte("state\tinitial\tstationary\texpected_run\n")
	for k, name := range m.StateNames {
		text = appendNumber(append(text, modelName(name)...), m.Initial[k], o.Precision)
		if unique {
			text = appendNumber(text, stationary[k], o.Precision)
		} else {
			text = append(text, "\t"+modelfile.MissingName...)
		}
		text = append(appendNumber(text, m.ExpectedRun(k), o.Precision), '\n')
	}
	_, err = w.Write(text)
	return unique, err
}

// States writes the distribution of the state at each of some times, which count from 1.
func States(w io.Writer, m *modelfile.Model, times []int, o Options) error {
	text := fmt.Appendf(nil, "time\t%s\n", strings.Join(modelNames(m.StateNames), "\t"))
	for _, time := range times {
		text = strconv.AppendInt(text, int64(time), 10)
		for _, p := range m.StateAt(time - 1) {
			text = appendNumber(text, p, o.Precision)
		}
		text = append(text, '\n')
	}
	_, err := w.Write(text)
	return err
}

// Marginals writes the joint probability, or density, of observations at distinct
// positions. Those listed in open take every symbol in turn, one row for each combination.
func Marginals(w io.Writer, m *modelfile.Model, observations []hmm.Observation, open []int, o Options) error {
	var text []byte
	for _, each := range observations {
		text = fmt.Appendf(text, "x%d\t", each.Position+1)
	}
	measure := "probability"
	if m.Kind() == modelfile.KindGaussian {
		measure = "density"
	}
	text = fmt.Appendf(text, "%s\tlog_%[1]s\n", measure)
	observations, symbols := slices.Clone(observations), modelNames(m.Symbols)
	for _, i := range open {
		observations[i].Value = 0
	}
	for more := true; more; text = text[:0] {
		for _, each := range observations {
			text = append(observe.AppendValue(text, each.Value, symbols), '\t')
		}
		logProb := m.LogMarginal(observations)
		text = appendNumber(appendNumber(text[:len(text)-1], math.Exp(logProb), o.Precision), logProb, o.Precision)
		if _, err := w.Write(append(text, '\n')); err != nil {
			return err
		}
		more = false
		for _, i := range slices.Backward(open) { // count like an odometer
			if observations[i].Value++; int(observations[i].Value) < len(symbols) {
				more = true
				break
			}
			observations[i].Value = 0
		}
	}
	return nil
}
