// Package modelfile reads and writes gene models.
package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"genewren/gene/internal/finder"
	"genewren/gene/internal/judge"
	"genewren/gene/internal/kernel"
	"genewren/gene/internal/network"
	"genewren/gene/internal/orf"
)

const (
	modelVersion  = 1
	modelKind     = "genes"
	maxModelBytes = 32 << 20 // twenty times the largest that Write makes
	maxOrganisms  = 8
)

// modelFile is a Model as JSON. Its float32 values survive the round trip exactly.
type modelFile struct {
	Version    int                     `json:"version"`
	Kind       string                  `json:"kind"`
	Table      int                     `json:"table"`
	Trained    bool                    `json:"trained"`
	Weights    orf.Weights             `json:"weights"`
	Organisms  []finder.SharedOrganism `json:"organisms"`
	GCTables   *orf.GCTables           `json:"gc_tables"`
	StartJudge []kernel.Row            `json:"start_judge"`
	GeneJudge  []kernel.Row            `json:"gene_judge"`
}

// Write saves the model as JSON, a top-level field to a line.
func Write(w io.Writer, m *finder.Model) error {
	file := reflect.ValueOf(modelFile{
		modelVersion, modelKind, m.Table, m.Trained, m.Weights, m.Organisms, m.Tables, m.Networks.Start.Weights, m.Networks.Gene.Weights,
	})
	var lines [][]byte
	for field, value := range file.Fields() {
		text, err := json.Marshal(value.Interface())
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Appendf(nil, "  %q: %s", field.Tag.Get("json"), text))
	}
	_, err := fmt.Fprintf(w, "{\n%s\n}\n", bytes.Join(lines, []byte(",\n")))
	return err
}

// Read reads what Write wrote. An error names the field at fault.
func Read(r io.Reader) (*finder.Model, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxModelBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxModelBytes {
		return nil, fmt.Errorf("not a gene model: larger than %d MB", maxModelBytes>>20)
	}
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, fmt.Errorf("not a gene model in JSON: %w", err)
	}
	if fields["kind"] != modelKind {
		return nil, errors.New(`kind: not "genes"; a gene model is written by genes --save-model or train --kind genes`)
	}
	if fields["version"] != float64(modelVersion) {
		return nil, fmt.Errorf("version: this genewren reads gene models of version %d only", modelVersion)
	}
	var file modelFile
	if err := assign(reflect.ValueOf(&file).Elem(), fields); err != nil {
		return nil, errors.New(err.Error()[1:]) // without the path's first dot
	}
	if err := file.check(); err != nil {
		return nil, err
	}
	return &finder.Model{
		Table: file.Table, Tables: file.GCTables, Weights: file.Weights, Organisms: file.Organisms, Trained: file.Trained,
		Networks: judge.Networks{Start: network.Over(judge.StartShape, file.StartJudge), Gene: network.Over(judge.GeneShape, file.GeneJudge)},
	}, nil
}
