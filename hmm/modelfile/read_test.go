package modelfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"genewren/hmm"
)

func edited(t *testing.T, builtin, old, new string) (*Model, error) {
	t.Helper()
	text, err := BuiltinText(builtin)
	if err != nil || !bytes.Contains(text, []byte(old)) {
		t.Fatalf("%s has no %s: %v", builtin, old, err)
	}
	return Read(strings.NewReader(strings.Replace(string(text), old, new, 1)))
}

func TestErrorsNameTheField(t *testing.T) {
	for _, c := range []struct{ builtin, old, new, want string }{
		{"sn", `0.997, 0.003`, `0.997, 0.002`, "transition row 1 (gene): the probabilities sum to 0.999, not 1"},
		{"sn", `0.14, 0.86`, `0.95, 0.04`, "initial: the probabilities sum to 0.99"},
		{"sn", `0.14, 0.86`, `0.5, 0.6`, "initial: the probabilities sum to 1.1"},
		{"sn", `0.0005, 0.9995`, `5e-5, 0.9995`, "transition row 2 (intergenic): the probabilities sum"},
		{"sn", `0.14, 0.86`, `-0.1, 1.1`, "initial: item 1 is -0.1"},
		{"sn", `0.14, 0.86`, `1e999, 0`, "initial: item 1 is 1e999"},
		{"sn", `0.14, 0.86`, `1, null`, "initial: expected a number, without quotes, but found null"},
		{"sn", `0.14, 0.86`, `"0.14", 0.86`, `initial: expected a number, without quotes, but found "0.14"`},
		{"sn", `0.14, 0.86`, `0,14, 0,86`, "initial: expected 2 probabilities, one for each state, but found 4"},
		{"sn", `[0.14, 0.86]`, `"uniform"`, `initial: "uniform" is unknown`},
		{"sn", `[0.955, 0.045]`, `[1]`, "emission row 2 (intergenic): expected 2 probabilities, one for each symbol, but found 1"},
		{"sn", `[0.997, 0.003],`, ``, "transition: expected 2 rows, one for each state, but found 1"},
		{"sn", `"emission"`, `"emissions"`, `"emissions": unknown key`},
		{"sn", `"version"`, `"Version"`, `"Version": unknown key`},
		{"sn", `"version": 1,`, ``, "version: the key is missing"},
		{"sn", `"kind": "categorical",`, ``, "kind: the key is missing"},
		{"sn", `"version": 1,`, `"version": 2, "new": 1,`, "version: 2 is unknown"},
		{"sn", `"version": 1,`, `"version": 1, "initial": [1, 0],`, `the key "initial" appears twice`},
		{"sn", `"categorical"`, `"discrete"`, `kind: "discrete" is unknown`},
		{"sn", `"categorical"`, `"poisson"`, `"symbols": unknown key; a poisson model has`},
		{"sn", `"intergenic"`, `"gene"`, `states: "gene" appears twice`},
		{"sn", `"intergenic"`, `"a\tb"`, `states: item 2, "a\tb", is not a name`},
		{"sn", `"gene", "intergenic"`, strings.Repeat(`"a",`, 10000) + `"b"`, "states: there are 10001, and the limit is 10000"},
		{"sn", `"N"`, `"NA"`, `symbols: "NA" stands for a missing`},
		{"sn", `"N"`, `"a b"`, `symbols: "a b" holds a space`},
		{"sn", `0.86]`, `0.86,]`, "line 6: JSON allows no comma before ]"},
		{"sn", `0.86],`, `0.86], // guess`, "line 6: JSON allows no comments"},
		{"sn", `0.14, 0.86`, `1/3, 2/3`, "line 6: JSON has no fractions"},
		{"sn", `0.14`, `.14`, "line 6: a JSON number needs a digit"},
		{"sn", `"S"`, `“S”`, "line 5: JSON needs straight double quotes"},
		{"sn", "]\n}", "]", "truncated"},
		{"sn", `"gene"`, "\"g\xe8ne\"", "not UTF-8"},
		{"sn", `[0.997, 0.003]`, `{"gene": 0.5, "Intergenic": 0.5}`, `transition row 1 (gene): "Intergenic" is not a state`},
		{"sn", `[0.997, 0.003]`, `{"gene": 0.5, "gene": 1}`, `transition row 1 (gene): the key "gene" appears twice`},
		{"sn", `[0.997, 0.003]`, `{"gene": 0.997}`, "transition row 1 (gene): the probabilities sum to 0.997"},
		{"sn", `[0.997, 0.003]`, `{}`, "the probabilities sum to 0,"},
		{"sn", `[0.955, 0.045]`, `{"s": 1}`, `"s" is not a symbol`},
		{"earthquakes", `[10, 30]`, `{}`, "rates: the state"},
		{"earthquakes", `10, 30`, `10, -1`, "rates: item 2 is -1"},
		{"levels", `0.3, 0.2, 0.2`, `0.3, 0, 0.2`, "sds: item 2 is 0"},
		{"levels", "0.95, 0.05, 0],\n    [0.005, 0.99, 0.005", "1, 0, 0],\n    [0, 1, 0", "initial: the stationary distribution is not unique"},
	} {
		if _, err := edited(t, c.builtin, c.old, c.new); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40s: error %v, want %s", c.new, err, c.want)
		}
	}
}

func TestTypedRoundingIsScaledAway(t *testing.T) {
	for _, third := range []string{"0.33", "0.333", "3.33e-1", "0.33333334"} {
		m, err := edited(t, "earthquakes3", "0.333, 0.333, 0.333", third+", "+third+", "+third)
		if err != nil || math.Abs(m.Initial[0]-1./3) > 1e-15 {
			t.Errorf("%s: %v, %v", third, m, err)
		}
	}
}

const byName = `{"version": 1, "kind": "categorical", "states": ["a", "b", "c"], "symbols": ["x", "y"], "initial": {"b": 1},
	"transition": {"c": {"c": 1}, "a": {"c": 0.25, "a": 0.75, "b": 0}, "b": [0.5, 0.5, 0]}, "emission": {"a": [1, 0], "b": {"y": 1}, "c": [0.5, 0.5]}}`

func TestRowsByName(t *testing.T) {
	m, err := Read(strings.NewReader(byName))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(m.Initial, m.Transition.Rows(), m.Emission); got != "[0 1 0] [[0.75 0 0.25] [0.5 0.5 0] [0 0 1]] [[1 0] [0 1] [0.5 0.5]]" {
		t.Errorf("read as %s", got)
	}
	var written strings.Builder
	if m.Write(&written); !strings.Contains(written.String(), `"a": {"a": 0.75, "c": 0.25},`) {
		t.Errorf("written as %s", &written)
	}
	if _, err := Read(strings.NewReader(strings.Replace(byName, `"c": {"c": 1},`, "", 1))); err == nil || !strings.Contains(err.Error(), `write "c": {"c": 1}`) {
		t.Errorf("a missing row gives %v", err)
	}
}

func TestAGeneModelIsHandedOn(t *testing.T) {
	const text = `{"version": 7, "kind": "genes"}`
	_, err := Read(strings.NewReader(text))
	if genes, ok := errors.AsType[*GeneModelError](err); !ok || string(genes.Text) != text {
		t.Errorf("error %v", err)
	}
}

// FuzzRead shows that whatever is accepted is valid, runs, and reads back to the bit.
func FuzzRead(f *testing.F) {
	for _, name := range BuiltinNames() {
		if _, err := Builtin(name); err != nil {
			f.Fatal(name, err)
		}
		text, _ := BuiltinText(name)
		f.Add(text)
	}
	f.Add([]byte(`{"version":1,"kind":"categorical","states":[1],"symbols":["<é>",2],"initial":[1],"transition":[[1]],"emission":[[1e-320,1]]}`))
	f.Add([]byte(byName))
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := Read(bytes.NewReader(text))
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("the error has several lines: %q", err)
			}
			return
		}
		if err := m.Validate(); err != nil {
			t.Fatal(err)
		}
		if logProb := hmm.NewEngine(m.Model).Forward(hmm.Sequence{Symbols: []byte{0, 1, hmm.Missing, 0}}); math.IsNaN(logProb) {
			t.Fatal("the likelihood is NaN")
		}
		var written bytes.Buffer
		if err := m.Write(&written); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(&written); err != nil || !reflect.DeepEqual(again, m) {
			t.Fatalf("read back as %v, %v", again, err)
		}
	})
}
