package cmd

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"genewren/annotation"
	"genewren/internal/fileio"
)

func (s *session) compareCommand() *cobra.Command {
	var list bool
	command := &cobra.Command{
		Use:   "compare [flags] CALLS REFERENCE",
		Short: "Compare gene calls with a reference annotation",
		Long: `Compare gene calls with a reference annotation, and count the shared, missed and
extra genes and the moved starts. Two genes are shared if they end at the same
stop codon.

Both files are GFF3, from genewren, NCBI, Prokka or Prodigal, on records of the
same names. They may be compressed; - is standard input.`,
		Example: `  genewren compare genes.gff reference.gff
  genewren genes assembly.fna | genewren compare - reference.gff --list | grep ^missed`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usagef("compare takes two GFF3 files, the calls and the reference, not %d", len(args))
			}
			return s.compare(args[0], args[1], list)
		},
	}
	command.Flags().BoolVar(&list, "list", false, "write a row for each gene in place of the summary")
	s.addOutputFlags(command)
	s.addPrecisionFlag(command)
	return command
}

func (s *session) compare(callsPath, referencePath string, list bool) error {
	if _, err := s.inputs([]string{callsPath, referencePath}); err != nil {
		return err
	}
	out, err := s.create(s.output, fileio.TSV)
	if err != nil {
		return err
	}
	calls, err := s.readAnnotation(callsPath)
	if err != nil {
		return err
	}
	reference, err := s.readAnnotation(referencePath)
	if err != nil {
		return err
	}
	if len(reference.Genes) == 0 {
		s.warn(fileio.InputName(referencePath) + " has no CDS rows, so every call is extra")
	}
	comparison, err := annotation.Compare(calls, reference)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", fileio.InputName(callsPath), fileio.InputName(referencePath), err)
	}
	if names := comparison.Unshared; len(names) > 0 {
		s.infof("records with genes in only one of the files: %d, such as %s", len(names), names[0])
	}
	if list {
		return comparison.WriteList(out)
	}
	return comparison.WriteSummary(out, s.precision)
}

func (s *session) readAnnotation(path string) (read *annotation.Annotation, err error) {
	err = s.readText(path, func(text io.Reader) error {
		features, err := annotation.ReadGFF3(text)
		if err != nil {
			return fileio.Named(fileio.InputName(path), err)
		}
		read = annotation.NewAnnotation(features)
		return nil
	})
	return read, err
}
