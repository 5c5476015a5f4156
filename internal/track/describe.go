package track

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"genewren/hmm/modelfile"
	"genewren/internal/observe"
)

// Describe writes a row for each state: its initial and stationary probability,
// the latter NA if that is nil, and the mean length of its runs.
func Describe(w io.Writer, m *modelfile.Model, stationary []float64, o Options) error {
	text := []byte("state\tinitial\tstationary\texpected_run\n")
	for k, name := range m.StateNames {
		text = appendNumber(append(text, modelName(name)...), m.Initial[k], o.Precision)
		if stationary != nil {
			text = appendNumber(text, stationary[k], o.Precision)
		} else {
			text = append(text, "\t"+modelfile.MissingName...)
		}
		text = append(appendNumber(text, m.Transition.ExpectedRun(k), o.Precision), '\n')
	}
	_, err := w.Write(text)
	return err
}

// States writes the distribution of the state at each of some times, which count from 1.
func States(w io.Writer, m *modelfile.Model, times []int, o Options) error {
	text := fmt.Appendf(nil, "time\t%s\n", strings.Join(modelNames(m.StateNames), "\t"))
	for _, time := range times {
		text = strconv.AppendInt(text, int64(time), 10)
		distribution, err := m.StateAt(time - 1)
		if err != nil {
			return err
		}
		for _, p := range distribution {
			text = appendNumber(text, p, o.Precision)
		}
		text = append(text, '\n')
	}
	_, err := w.Write(text)
	return err
}

// Marginals writes the joint probability, or density, of values at distinct
// positions. Those listed in open take every symbol in turn, one row for each combination.
func Marginals(w io.Writer, m *modelfile.Model, positions []int, values []float64, open []int, o Options) error {
	logMarginal, err := m.Marginal(positions)
	if err != nil {
		return err
	}
	var text []byte
	for _, position := range positions {
		text = fmt.Appendf(text, "x%d\t", position+1)
	}
	measure := "probability"
	if m.Kind() == modelfile.KindGaussian {
		measure = "density"
	}
	text = fmt.Appendf(text, "%s\tlog_%[1]s\n", measure)
	values, symbols := slices.Clone(values), modelNames(m.Symbols)
	for _, i := range open {
		values[i] = 0
	}
	for more := true; more; text = text[:0] {
		for _, value := range values {
			text = append(observe.AppendValue(text, value, symbols), '\t')
		}
		logProb := logMarginal(values)
		text = appendNumber(appendNumber(text[:len(text)-1], math.Exp(logProb), o.Precision), logProb, o.Precision)
		if _, err := w.Write(append(text, '\n')); err != nil {
			return err
		}
		more = false
		for _, i := range slices.Backward(open) { // count like an odometer
			if values[i]++; int(values[i]) < len(symbols) {
				more = true
				break
			}
			values[i] = 0
		}
	}
	return nil
}
