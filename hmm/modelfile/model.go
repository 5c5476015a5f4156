package modelfile

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"genewren/examples/models"
	"genewren/hmm"
)

// Version is that of the file format.
const Version = 1

// The kinds of model file.
const (
	KindCategorical = "categorical"
	KindPoisson     = "poisson"
	KindGaussian    = "gaussian"
	KindGenes       = "genes" // read by package gene
)

// MissingName stands for a missing observation in text, so no symbol has it.
const MissingName = "NA"

// Model is a hidden Markov model with the names that its file gives.
type Model struct {
	*hmm.Model
	StateNames []string
	Symbols    []string // nil unless the emission is categorical
	Sparse     bool     // the file lists transitions by name, and only those that exist
}

// With returns other parameters under the same names.
func (m *Model) With(parameters *hmm.Model) *Model {
	return &Model{parameters, m.StateNames, m.Symbols, m.Sparse}
}

// Kind returns the kind of the emission.
func (m *Model) Kind() string {
	switch m.Emission.(type) {
	case hmm.Poisson:
		return KindPoisson
	case hmm.Gaussian:
		return KindGaussian
	}
	return KindCategorical
}

// StateIndex finds a name among those of a model's states.
func StateIndex(states []string, name string) (int, error) {
	if i := slices.Index(states, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%.40q is not a state of the model (%s)", name, List(states))
}

// List joins names for a message, and cuts a long list short.
func List(names []string) string {
	const shown = 8
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// DefaultName is the built-in model of stop codons (N) and sense codons (S).
const DefaultName = "sn"

// BuiltinNames lists the built-in models.
func BuiltinNames() []string {
	names, _ := fs.Glob(models.Files, "*.json")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".json")
	}
	return names
}

// BuiltinText returns the file of a built-in model.
func BuiltinText(name string) ([]byte, error) {
	text, err := models.Files.ReadFile(name + ".json")
	if err != nil {
		return nil, fmt.Errorf("%q is not a built-in model (%s)", name, List(BuiltinNames()))
	}
	return text, nil
}

// Builtin returns a built-in model.
func Builtin(name string) (*Model, error) {
	text, err := BuiltinText(name)
	if err != nil {
		return nil, err
	}
	return Read(bytes.NewReader(text))
}
