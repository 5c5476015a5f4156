package cmd

import (
	"github.com/spf13/cobra"

	"genewren/internal/fileio"
	"genewren/internal/track"
)

func (s *session) posteriorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "posterior [flags] [FILE...]",
		Short: "Give the probability of each hidden state at each position",
		Long: `Give the probability of each hidden state at each observation, given the whole
sequence. Each reading frame of each record is a sequence, and its rows are
written in ascending position.

With a gene model, each codon gets the probability that a gene reads it.`,
		Example: `  genewren posterior genome.fna.gz --frame +1 --region chr:1-5000
  genewren posterior genome.fna.gz --frame -2 -o gene.bedgraph
  echo S S N S N | genewren posterior --symbols --with forward,backward,xi`,
	}
	h := s.newHMMRun(command)
	var rows rowFlags
	var with []string
	rows.add(command, "write only this `STATE` (default: all; in bedgraph, the first)", "tsv or bedgraph")
	command.Flags().StringSliceVar(&with, "with", nil, "add these `VALUES`, a list of forward and backward (both logarithms) and xi")
	s.addPrecisionFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		wanted := map[string]bool{}
		for _, word := range with {
			name, err := choice("with", word, "forward", "backward", "xi")
			if wanted[name] = true; err != nil {
				return err
			}
		}
		o, err := h.openRows(args, rows, track.BedGraph)
		switch {
		case err != nil:
			return err
		case h.geneModel != nil && len(with) > 0:
			return usagef("--with is for a hidden Markov model, not a gene model")
		case o.Format == track.BedGraph && len(with) > 0:
			return usagef("bedgraph holds one value a row, so it cannot take --with")
		case o.Format == track.BedGraph && len(h.frames) > 1:
			return usagef("bedgraph holds one track: choose one --frame")
		}
		o.Forward, o.Backward, o.Xi = wanted["forward"], wanted["backward"], wanted["xi"]
		out, err := s.create(s.output, fileio.ContentWith("."+string(o.Format)))
		if err != nil {
			return err
		}
		return h.tables.Posterior(out, h.next, o)
	}
	return command
}
