package cmd

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"genewren/gene"
	"genewren/hmm/modelfile"
	"genewren/internal/fileio"
)

// readHMM reads the model of -m. For a gene model, the error wraps an *modelfile.GeneModelError.
func (s *session) readHMM(command *cobra.Command, path string) (m *modelfile.Model, err error) {
	if path == "" && command.Flag("model").Changed {
		return nil, usagef("--model needs a name, not an empty word")
	}
	if path == "" {
		return modelfile.Builtin(modelfile.DefaultName)
	}
	err = s.readText(path, func(text io.Reader) (err error) {
		m, err = modelfile.Read(text)
		return fileio.Named(fileio.InputName(path), err)
	})
	if errors.Is(err, os.ErrNotExist) && slices.Contains(modelfile.BuiltinNames(), path) {
		err = fmt.Errorf("%w; for the built-in model, first run 'genewren model print %s -o %[2]s.json'", err, path)
	}
	return m, err
}

// readAnyModel reads the model of -m, and returns one of the two kinds.
func (s *session) readAnyModel(command *cobra.Command, path string) (*modelfile.Model, *gene.Model, error) {
	m, err := s.readHMM(command, path)
	if other, ok := errors.AsType[*modelfile.GeneModelError](err); ok {
		geneModel, err := gene.ReadModel(bytes.NewReader(other.Text))
		return nil, geneModel, fileio.Named(fileio.InputName(path), err)
	}
	return m, nil, err
}

// readGeneModel reads a model that genes --save-model or train --kind genes
// wrote, and also returns the checksum of its text.
func (s *session) readGeneModel(path string) (model *gene.Model, checksum string, err error) {
	hash := sha256.New()
	err = s.readText(path, func(text io.Reader) (err error) {
		if model, err = gene.ReadModel(io.TeeReader(text, hash)); err == nil {
			_, err = io.Copy(hash, text)
		}
		return fileio.Named(fileio.InputName(path), err)
	})
	return model, hex.EncodeToString(hash.Sum(nil)), err
}
