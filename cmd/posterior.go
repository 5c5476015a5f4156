package cmd

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"genewren/codon"
	"genewren/internal/fileio"
	"genewren/internal/observe"
	"genewren/internal/track"
)

func (s *session) posteriorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "posterior [flags] [FILE...]",
		Short: "Give the probability of each hidden state at each position",
		Long: `Give the probability of each hidden state at each observation, given the whole
sequence. Each reading frame of each record is a sequence, and its rows are
written in ascending position.

With --kind genes, or a gene model, each codon gets the probability that a gene
reads it.

A bedGraph holds one frame, and joins neighbours of equal value. With {frame} in
the name of -o, each frame gets a file: plus1 to plus3, and minus1 to minus3.`,
		Example: `  genewren posterior genome.fna.gz --frame +1 --region chr:1-5000
  genewren posterior genome.fna.gz --frame -2 -o gene.bedgraph
  genewren posterior --kind genes genome.fna.gz -o 'coding.{frame}.bedgraph.gz'
  echo S S N S N | genewren posterior --symbols --with forward,backward,xi`,
	}
	h := s.newHMMRun(command)
	h.addModeFlag()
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
		case h.forGenes && len(with) > 0:
			return usagef("--with is for a hidden Markov model, not a gene model")
		case o.Format == track.BedGraph && len(with) > 0:
			return usagef("bedgraph holds one value a row, so it cannot take --with")
		case o.Format == track.BedGraph && len(h.frames) > 1 && !strings.Contains(s.output, framePlaceholder):
			return usagef("bedgraph holds one track: choose one --frame, or put %s in the name of -o for a file each", framePlaceholder)
		case strings.Contains(s.output, framePlaceholder) && (o.Format != track.BedGraph || h.frames[0] == observe.NoFrame):
			return usagef("%s in the name of -o is for bedgraph of a model of triplets", framePlaceholder)
		}
		o.Forward, o.Backward, o.Xi = wanted["forward"], wanted["backward"], wanted["xi"]
		to, err := h.createByFrame(fileio.ContentWith("." + string(o.Format)))
		if err != nil {
			return err
		}
		return h.tables.Posterior(to, h.next, o)
	}
	return command
}

const framePlaceholder = "{frame}"

// createByFrame creates the output, or one for each frame if its name has the placeholder.
func (h *hmmRun) createByFrame(content fileio.Content) (func(codon.Frame) io.Writer, error) {
	if !strings.Contains(h.output, framePlaceholder) {
		out, err := h.create(h.output, content)
		return func(codon.Frame) io.Writer { return out }, err
	}
	outputs := map[codon.Frame]io.Writer{}
	inWords := strings.NewReplacer("+", "plus", "-", "minus") // a + does not survive every URL
	for _, frame := range h.frames {
		out, err := h.create(strings.ReplaceAll(h.output, framePlaceholder, inWords.Replace(frame.String())), content)
		if err != nil {
			return nil, err
		}
		outputs[frame] = out
	}
	return func(f codon.Frame) io.Writer { return outputs[f] }, nil
}
