// Package modelfile reads and writes gene models. Each version of the format has frozen
// types of its own; an old file is migrated to the newest, and that is converted to the live model.
package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"genewren/gene/internal/finder"
)

const (
	modelKind     = "genes"
	maxModelBytes = 32 << 20 // twenty times the largest that Write makes
	maxOrganisms  = 8
)

// Write saves the model as JSON, a top-level field to a line.
func Write(w io.Writer, m *finder.Model) error {
	file := reflect.ValueOf(*fileOf(m))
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
	file, err := newestOf(fields)
	if err != nil {
		return nil, err
	}
	m, err := file.model()
	if err != nil {
		return nil, err
	}
	return m, check(m)
}

// newestOf decodes a file of any version, and migrates it.
func newestOf(fields map[string]any) (*version2, error) {
	switch fields["version"] {
	case 1.0:
		file, err := decode[version1](fields)
		if err != nil {
			return nil, err
		}
		return file.migrate()
	case 2.0:
		return decode[version2](fields)
	}
	return nil, errors.New("version: this genewren reads gene models of versions 1 and 2")
}
