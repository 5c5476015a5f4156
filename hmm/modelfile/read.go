package modelfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"genewren/hmm"
)

// Limits of a file, besides hmm.MaxStates.
const (
	MaxSymbols   = 4096 // every hexamer
	MaxFileBytes = 64 << 20
	MaxNameBytes = 200
	// MaxCount and MaxMeasurement bound rates and means, and observations too.
	MaxCount       = 1e15 // below 2^53, so that every count is exact
	MaxMeasurement = 1e100
	MinSD          = 1e-100
)

// GeneModelError is the error for a file of kind "genes". It holds the file's
// text, for package gene to read.
type GeneModelError struct{ Text []byte }

func (*GeneModelError) Error() string { return "this is a gene model, not a hidden Markov model file" }

// Read reads and checks a model in UTF-8. Rows that sum to 1 but for typed
// rounding are scaled so that they do.
func Read(r io.Reader) (*Model, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("a model file has at most %d MB", MaxFileBytes>>20)
	}
	o, err := parseObject(text)
	if err != nil {
		return nil, err
	}
	f := &fields{object: o}
	kind, _ := f.get("kind").(string)
	if kind == KindGenes {
		return nil, &GeneModelError{text}
	}
	f.err = nil // a misspelt key is a better message than the key it leaves out
	f.checkHeader(kind)

	m := &Model{Model: &hmm.Model{}, StateNames: f.names("states", hmm.MaxStates)}
	m.Transition = f.matrix("transition", m.StateNames, len(m.StateNames), "state")
	f.readInitial(m)
	f.readEmission(m, kind)
	if f.err != nil {
		return nil, f.err
	}
	return m, nil
}

// fields decodes the values of a file. It keeps the first error, after which
// its methods return nothing of use.
type fields struct {
	object
	err error
}

func (f *fields) failf(field, format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("%s: %s", field, fmt.Sprintf(format, args...))
	}
}

// get returns the value of a required key, with numbers as they were typed.
func (f *fields) get(key string) (value any) {
	if f.values[key] == nil {
		f.failf(key, "the key is missing")
	}
	if f.err == nil {
		decoder := json.NewDecoder(bytes.NewReader(f.values[key]))
		decoder.UseNumber()
		f.err = decoder.Decode(&value)
	}
	return value
}

// emissionKeys returns the keys of a kind's emission, or nil for an unknown kind.
func emissionKeys(kind string) []string {
	switch kind {
	case KindCategorical:
		return []string{"symbols", "emission"}
	case KindPoisson:
		return []string{"rates"}
	case KindGaussian:
		return []string{"means", "sds"}
	}
	return nil
}

func (f *fields) checkHeader(kind string) {
	// First, since another version may have other keys.
	if f.values["version"] != nil {
		if version := f.get("version"); f.number("version", version) != Version {
			f.failf("version", "%s is unknown; this program reads version %d", shown(version), Version)
		}
	}
	known := append([]string{"version", "kind", "states", "initial", "transition"}, emissionKeys(kind)...)
	if emissionKeys(kind) == nil && f.values["kind"] != nil {
		f.failf("kind", "%s is unknown; write %q, %q or %q", shown(f.get("kind")), KindCategorical, KindPoisson, KindGaussian)
	}
	for _, key := range f.keys {
		if emissionKeys(kind) != nil && !slices.Contains(known, key) {
			f.failf(shown(key), "unknown key; a %s model has %s", kind, strings.Join(known, ", "))
		}
	}
	f.get("kind")
	f.get("version")
}

func (f *fields) readInitial(m *Model) {
	initial := f.get("initial")
	word, isWord := initial.(string)
	switch {
	case !isWord:
		m.Initial = f.distribution("initial", initial, len(m.StateNames), "state")
	case word != "stationary":
		f.failf("initial", `%s is unknown; write a list of probabilities or "stationary"`, shown(word))
	default:
		if m.Initial, m.Stationary = hmm.Stationary(m.Transition); !m.Stationary {
			f.failf("initial", "the transitions have more than one stationary distribution; write a list of probabilities")
		}
	}
}

func (f *fields) readEmission(m *Model, kind string) {
	perState := func(key string, least, most float64) []float64 {
		return f.numbers(key, f.list(key, f.get(key), len(m.StateNames), "numbers", "state"), least, most)
	}
	switch kind {
	case KindCategorical:
		m.Symbols = f.names("symbols", MaxSymbols)
		for _, symbol := range m.Symbols {
			if symbol == MissingName {
				f.failf("symbols", "%q stands for a missing observation and cannot be a symbol", symbol)
			} else if strings.ContainsAny(symbol, ` ,;"`) || strings.ContainsFunc(symbol, unicode.IsSpace) {
				f.failf("symbols", "%q holds a space, comma, semicolon or quote, so it could not be read from text", symbol)
			}
		}
		m.Emission = hmm.Categorical(f.matrix("emission", m.StateNames, len(m.Symbols), "symbol"))
	case KindPoisson:
		m.Emission = hmm.Poisson(perState("rates", 0, MaxCount))
	case KindGaussian:
		m.Emission = hmm.Gaussian{Means: perState("means", -MaxMeasurement, MaxMeasurement), SDs: perState("sds", MinSD, MaxMeasurement)}
	}
}

// names reads a list of distinct names. A number is taken as it is typed.
func (f *fields) names(key string, most int) (names []string) {
	items, isList := f.get(key).([]any)
	if !isList || len(items) == 0 {
		f.failf(key, `expected a list of names, such as ["a", "b"]`)
	}
	if len(items) > most {
		f.failf(key, "there are %d, and the limit is %d", len(items), most)
		return nil
	}
	seen := map[string]bool{}
	for i, item := range items {
		name, _ := item.(string)
		if number, isNumber := item.(json.Number); isNumber {
			name = number.String()
		}
		switch {
		case name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl):
			f.failf(key, "item %d, %s, is not a name: text on one line, with no space at either end", i+1, shown(item))
		case len(name) > MaxNameBytes:
			f.failf(key, "item %d is longer than the limit of %d bytes", i+1, MaxNameBytes)
		case seen[name]:
			f.failf(key, "%q appears twice", name)
		}
		names, seen[name] = append(names, name), true
	}
	return names
}

// list returns a value that must be a list with one item for each of something.
func (f *fields) list(field string, value any, length int, items, each string) []any {
	list, isList := value.([]any)
	if !isList {
		f.failf(field, "expected a list of %d %s, one for each %s, but found %s", length, items, each, shown(value))
	} else if len(list) != length {
		f.failf(field, "expected %d %s, one for each %s, but found %d", length, items, each, len(list))
	}
	if f.err != nil {
		return nil
	}
	return list
}

func (f *fields) matrix(key string, states []string, columns int, each string) (rows [][]float64) {
	for k, row := range f.list(key, f.get(key), len(states), "rows", "state") {
		rows = append(rows, f.distribution(fmt.Sprintf("%s row %d (%s)", key, k+1, states[k]), row, columns, each))
	}
	return rows
}

func (f *fields) number(field string, item any) float64 {
	typed, isNumber := item.(json.Number)
	if !isNumber {
		f.failf(field, "expected a number, without quotes, but found %s", shown(item))
	}
	value, _ := typed.Float64() // out of range gives an infinity, which no field allows
	return value
}

func (f *fields) numbers(field string, items []any, least, most float64) (values []float64) {
	for i, item := range items {
		value := f.number(field, item)
		if value < least || value > most {
			f.failf(field, "item %d is %s, but must be from %g to %g", i+1, shown(item), least, most)
		}
		values = append(values, value)
	}
	return values
}

// How far the sum of a row may be from 1.
const (
	exactSum     = 1e-12 // left as it is, so that a written model reads back to the bit
	leastSlack   = 1e-6  // single precision, from other programs
	largestSlack = 0.025 // 64 times 0.016 is 1.024
)

func (f *fields) distribution(field string, value any, length int, each string) []float64 {
	items := f.list(field, value, length, "probabilities", each)
	row := f.numbers(field, items, 0, 1+leastSlack)
	if f.err != nil {
		return nil
	}
	sum, slack := 0.0, 0.0
	for i, p := range row {
		sum += p
		slack += typedRounding(items[i].(json.Number).String())
	}
	// Strictly less: 0.95 and 0.04 are a slip, not two numbers that ended in 5.
	if off := math.Abs(sum - 1); off > max(leastSlack, min(slack*(1-1e-6), largestSlack)) {
		f.failf(field, "the probabilities sum to %.10g, not 1", sum)
	} else if off > exactSum {
		for i := range row {
			row[i] /= sum
		}
	}
	return row
}

// typedRounding returns half a unit in the last place of a number. One typed
// with fewer than two decimals is taken to be exact.
func typedRounding(typed string) float64 {
	mantissa, power, _ := strings.Cut(strings.ToLower(typed), "e")
	_, decimals, _ := strings.Cut(mantissa, ".")
	exponent, _ := strconv.Atoi(power)
	if places := len(decimals) - exponent; places >= 2 {
		return math.Pow10(-places) / 2
	}
	return 0
}

// shown returns the start of a value, for a message.
func shown(value any) string {
	text := []rune(string(marshal(value)))
	if len(text) > 40 {
		return string(text[:40]) + "…"
	}
	return string(text)
}
