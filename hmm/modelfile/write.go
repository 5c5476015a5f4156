package modelfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"genewren/hmm"
)

// Write writes the model at full precision, one row a line.
func (m *Model) Write(w io.Writer) error {
	var lines []string
	add := func(key string, value any) { lines = append(lines, fmt.Sprintf("  %q: %s", key, value)) }
	add("version", marshal(Version))
	add("kind", marshal(m.Kind()))
	add("states", inline(m.StateNames))
	if m.Symbols != nil {
		add("symbols", inline(m.Symbols))
	}
	if m.Stationary {
		add("initial", marshal("stationary"))
	} else {
		add("initial", inline(m.Initial))
	}
	if m.Sparse {
		add("transition", m.namedTransitions())
	} else {
		add("transition", rowsOf(m.Transition.Rows()))
	}
	switch e := m.Emission.(type) {
	case hmm.Categorical:
		add("emission", rowsOf(e))
	case hmm.Poisson:
		add("rates", inline(e))
	case hmm.Gaussian:
		add("means", inline(e.Means))
		add("sds", inline(e.SDs))
	default:
		return fmt.Errorf("a model file cannot hold an emission of type %T", e)
	}
	_, err := fmt.Fprintf(w, "{\n%s\n}\n", strings.Join(lines, ",\n"))
	return err
}

func (m *Model) namedTransitions() string {
	rows := make([]string, m.States())
	for k, name := range m.StateNames {
		var items []string
		states, probabilities := m.Transition.Row(k)
		for i, p := range probabilities {
			if p > 0 {
				items = append(items, fmt.Sprintf("%s: %s", marshal(m.StateNames[states[i]]), marshal(p)))
			}
		}
		rows[k] = fmt.Sprintf("    %s: {%s}", marshal(name), strings.Join(items, ", "))
	}
	return "{\n" + strings.Join(rows, ",\n") + "\n  }"
}

// marshal encodes a name, a finite number or a decoded value, none of which can fail.
func marshal(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes())
}

func inline[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(marshal(item))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func rowsOf(matrix [][]float64) string {
	rows := make([]string, len(matrix))
	for i, row := range matrix {
		rows[i] = "    " + inline(row)
	}
	return "[\n" + strings.Join(rows, ",\n") + "\n  ]"
}
