package gene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"

	"genewren/codon"
	"genewren/gene/internal/kernel"
	"genewren/gene/internal/network"
)

const (
	modelVersion  = 1
	modelKind     = "genes"
	maxModelBytes = 32 << 20 // twenty times the largest that Write makes
	maxOrganisms  = 8
)

// modelFile is a Model as JSON. Its float32 values survive the round trip exactly.
type modelFile struct {
	Version    int              `json:"version"`
	Kind       string           `json:"kind"`
	Table      int              `json:"table"`
	Trained    bool             `json:"trained"`
	Weights    weights          `json:"weights"`
	Organisms  []sharedOrganism `json:"organisms"`
	GCTables   *gcTables        `json:"gc_tables"`
	StartJudge []kernel.Row     `json:"start_judge"`
	GeneJudge  []kernel.Row     `json:"gene_judge"`
}

// Write saves the model as JSON, a top-level field to a line.
func (m *Model) Write(w io.Writer) error {
	file := reflect.ValueOf(modelFile{
		modelVersion, modelKind, m.table, m.trained, m.weights, m.organisms, m.tables, m.judges.start.Weights, m.judges.gene.Weights,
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

// ReadModel reads what Write wrote. An error names the field at fault.
func ReadModel(r io.Reader) (*Model, error) {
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
	return &Model{
		table: file.Table, tables: file.GCTables, weights: file.Weights, organisms: file.Organisms, trained: file.Trained,
		judges: judges{network.Over(startShape, file.StartJudge), network.Over(geneShape, file.GeneJudge)},
	}, nil
}

// assign stores decoded JSON in a value. Unlike encoding/json it refuses a
// missing field and an array of the wrong length. An error begins with its path.
func assign(to reflect.Value, from any) error {
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return assign(to.Elem(), from)
	case reflect.Struct:
		fields, ok := from.(map[string]any)
		if !ok {
			return errors.New(": must be an object")
		}
		for field, value := range to.Fields() {
			name := field.Tag.Get("json")
			if fields[name] == nil {
				return fmt.Errorf(".%s: missing", name)
			}
			if err := assign(value, fields[name]); err != nil {
				return fmt.Errorf(".%s%w", name, err)
			}
			delete(fields, name)
		}
		if len(fields) > 0 {
			return fmt.Errorf(".%.40q: unknown key", slices.Min(slices.Collect(maps.Keys(fields))))
		}
	case reflect.Array, reflect.Slice:
		items, ok := from.([]any)
		if to.Kind() == reflect.Slice {
			if !ok || len(items) > 1<<12 {
				return errors.New(": must be a list, of at most 4096 items")
			}
			to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
		}
		if len(items) != to.Len() {
			return fmt.Errorf(": must be a list of %d", to.Len())
		}
		for i, item := range items {
			if err := assign(to.Index(i), item); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	case reflect.Float32:
		// The bound keeps every sum finite.
		number, ok := from.(float64)
		if !ok || math.Abs(number) > 1e5 {
			return errors.New(": must be a number from -100000 to 100000")
		}
		to.SetFloat(number)
	case reflect.Int, reflect.Int8:
		number, ok := from.(float64)
		if !ok || number != math.Trunc(number) || math.Abs(number) > 127 {
			return errors.New(": must be a whole number from -127 to 127")
		}
		to.SetInt(int64(number))
	default:
		if reflect.TypeOf(from) != to.Type() {
			return fmt.Errorf(": must be a %s", to.Type())
		}
		to.Set(reflect.ValueOf(from))
	}
	return nil
}

// faults keeps the first thing that is wrong with a model's values.
type faults struct{ first error }

func (f *faults) unless(holds bool, format string, args ...any) {
	if !holds && f.first == nil {
		f.first = fmt.Errorf(format, args...)
	}
}

func (f *faults) positive(path string, values []float32) {
	f.unless(slices.Min(values) >= 1e-15 && slices.Max(values) <= 1, "%s: frequencies must be above 0 and at most 1", path)
}

func (f *faults) distribution(path string, values []float32) {
	f.positive(path, values)
	f.unless(math.Abs(float64(sum(values))-1) < 0.01, "%s: must sum to 1", path)
}

func (file *modelFile) check() error {
	var f faults
	code, err := codon.Table(file.Table)
	f.unless(err == nil && code.HasStop(), "table: not a genetic code with a stop codon")
	f.unless(len(file.StartJudge) == startShape.Rows(), "start_judge: must be a list of %d", startShape.Rows())
	f.unless(len(file.GeneJudge) == geneShape.Rows(), "gene_judge: must be a list of %d", geneShape.Rows())
	w := file.Weights
	powers := []float32{w.Coding, w.Upstream, w.Early, w.Gap, w.LatticeVote, w.ContrastVote, w.NetworkVote}
	f.unless(slices.Min(powers) >= 0 && slices.Max(powers) <= 2, "weights: coding, upstream, early, gap and the votes must be from 0 to 2")
	for bin := range file.GCTables {
		f.distribution(fmt.Sprintf("gc_tables[%d].noncoding", bin), file.GCTables[bin].Noncoding[:])
		f.distribution(fmt.Sprintf("gc_tables[%d].usage", bin), file.GCTables[bin].Usage[:])
	}
	f.unless(1 <= len(file.Organisms) && len(file.Organisms) <= maxOrganisms, "organisms: must be a list of 1 to %d", maxOrganisms)
	if f.first != nil {
		return f.first
	}
	var shares []float32
	for i, o := range file.Organisms {
		shares = append(shares, o.Share)
		f.checkOrganism(fmt.Sprintf("organisms[%d].tables.", i), o.Tables)
	}
	f.distribution("organisms[].share", shares)
	return f.first
}

func (f *faults) checkOrganism(path string, o *organism) {
	f.unless(o.Genes >= 0, "%sgenes: must not be negative", path)
	f.unless(o.MeanCodons >= 10, "%smean_codons: must be at least 10", path)
	f.distribution(path+"noncoding", o.Noncoding[:])
	f.distribution(path+"usage", o.Usage[:])
	f.distribution(path+"stop_codons", o.StopCodons[:])
	f.distribution(path+"operon_contexts", o.Contexts[:])
	for zone := range o.Early {
		f.distribution(fmt.Sprintf("%searly_codons[%d]", path, zone), o.Early[zone][:])
	}
	for kind := range o.Gaps {
		f.positive(fmt.Sprintf("%sgaps[%d]", path, kind), o.Gaps[kind][:])
	}
	for lane := range o.Mechanisms {
		m, path := &o.Mechanisms[lane], fmt.Sprintf("%smechanisms[%d].", path, lane)
		f.positive(path+"share", m.Share[:])
		f.distribution(path+"spacers", m.Spacers[:])
		f.distribution(path+"start_codons", m.StartCodons[:])
		f.distribution(path+"triplet_before", m.Before[:])
		for i := range m.Motif {
			f.distribution(fmt.Sprintf("%smotif[%d]", path, i), m.Motif[i][:])
		}
	}
}
