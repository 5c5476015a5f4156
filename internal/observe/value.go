package observe

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"genewren/hmm/modelfile"
)

// Vocabulary reads and writes single observations of a model as text.
type Vocabulary struct {
	model   *modelfile.Model
	kind    string
	symbols map[string]int
	anyCase bool // no two symbols differ only in case
}

// NewVocabulary returns the vocabulary of a model.
func NewVocabulary(m *modelfile.Model) *Vocabulary {
	v := &Vocabulary{model: m, kind: m.Kind(), symbols: map[string]int{}}
	folded := map[string]bool{}
	for i, name := range m.Symbols {
		v.symbols[name], folded[strings.ToUpper(name)] = i, true
	}
	if v.anyCase = len(folded) == len(m.Symbols); v.anyCase {
		for i, name := range m.Symbols {
			v.symbols[strings.ToUpper(name)] = i
		}
	}
	return v
}

// Parse returns the observation that a word stands for: NaN if it is missing.
func (v *Vocabulary) Parse(word string) (float64, error) {
	if symbol, ok := v.symbols[word]; ok {
		return float64(symbol), nil
	}
	upper := strings.ToUpper(word)
	if symbol, ok := v.symbols[upper]; ok && v.anyCase && upper != modelfile.MissingName {
		return float64(symbol), nil
	}
	switch upper {
	case modelfile.MissingName, "NAN", "N/A", "#N/A": // as R, numpy and spreadsheets write it
		return math.NaN(), nil
	}
	if v.kind == modelfile.KindCategorical {
		return 0, v.whyNoSymbol(word)
	}
	value, err := strconv.ParseFloat(strings.Replace(word, "−", "-", 1), 64)
	switch {
	case err != nil && strings.Contains(word, ","):
		return 0, fmt.Errorf("%.40q is not a number: %s", word, plainNumbers)
	case err != nil && !math.IsInf(value, 0):
		return 0, fmt.Errorf("%.40q is not a number, or NA for a missing one", word)
	case v.kind == modelfile.KindPoisson && (value < 0 || value > modelfile.MaxCount || value != math.Trunc(value)):
		return 0, fmt.Errorf("%.40q is not a count: a whole number from 0 to %g", word, modelfile.MaxCount)
	case math.Abs(value) > modelfile.MaxMeasurement:
		return 0, fmt.Errorf("%.40q is beyond the limit of ±%g", word, modelfile.MaxMeasurement)
	}
	return value, nil
}

const plainNumbers = "write numbers with a decimal point and no thousands separator"

func (v *Vocabulary) whyNoSymbol(word string) error {
	if v.runsTogether(word) {
		return fmt.Errorf("%.40q is not a symbol of the model; put spaces between the symbols", word)
	}
	return fmt.Errorf("%.40q is not a symbol of the model (%s), or NA for a missing one", word, modelfile.List(v.model.Symbols))
}

// runsTogether reports whether each letter of a word is a symbol.
func (v *Vocabulary) runsTogether(word string) bool {
	return !strings.ContainsFunc(word, func(letter rune) bool {
		_, exact := v.symbols[string(letter)]
		_, upper := v.symbols[strings.ToUpper(string(letter))]
		return !exact && !upper
	})
}

// AppendValue appends an observation as Parse reads it. symbols is nil for a model of numbers.
func AppendValue(dst []byte, value float64, symbols []string) []byte {
	switch {
	case math.IsNaN(value):
		return append(dst, modelfile.MissingName...)
	case symbols != nil:
		return append(dst, symbols[int(value)]...)
	case value == math.Trunc(value) && math.Abs(value) <= modelfile.MaxCount:
		return strconv.AppendInt(dst, int64(value), 10)
	}
	return strconv.AppendFloat(dst, value, 'g', -1, 64)
}
