package cmd

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/fileio"
	"genewren/internal/observe"
)

func (s *session) trainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "train [flags] [FILE...]",
		Short: "Fit a model to sequences",
		Long: `Fit a hidden Markov model to all the sequences together by Baum-Welch, starting
from --model, and write it as JSON. The log-likelihood of each iteration goes to
standard error. With --labels, count from known paths instead.

With --kind genes, or a gene model to start from, train the model that 'genewren
genes' calls genes with. That takes four iterations unless --max-iterations is
given, and chooses the genetic code unless --table or the model gives it.`,
		Example: `  genewren train genome.fna.gz -o fitted.json
  genewren train genome.fna.gz --labels genome.gff --pseudocount 1
  genewren train --symbols -m start.json --restarts 10 counts.txt
  genewren train --kind genes genome.fna.gz -o genes.json`,
	}
	h := s.newHMMRun(command)
	var o hmm.TrainOptions
	var labels, kind string
	flags := command.Flags()
	flags.StringVar(&kind, "kind", "", "`KIND` of model: genes, or that of --model, which is the default")
	flags.IntVar(&o.MaxIterations, "max-iterations", 1000, "stop after `N` iterations")
	flags.Float64Var(&o.Tolerance, "tolerance", 1e-6, "stop when the log-likelihood gains less than `X`; 0 never stops early")
	flags.Float64Var(&o.Pseudocount, "pseudocount", 0, "add `X` to every count of a start, transition or symbol")
	flags.IntVar(&o.Restarts, "restarts", 0, "also start from `N` random models, and keep the best fit")
	flags.Uint64Var(&o.Seed, "seed", 1, "seed `N` of the restarts")
	flags.StringVar(&labels, "labels", "", "count from the paths in `FILE`: a GFF3 annotation, or the output of decode")
	s.addPrecisionFlag(command)
	command.Flag("precision").Usage = "report log-likelihoods with `N` decimals; the model has full precision"
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := h.checkTraining(o, labels, args); err != nil {
			return err
		}
		if err := h.open(args); err != nil {
			return err
		}
		if forGenes, err := h.trainsGenes(kind); err != nil {
			return err
		} else if forGenes {
			return h.trainGenes(o.MaxIterations)
		}
		if labels != "" {
			if err := s.files.Protect(labels); err != nil {
				return err
			}
		}
		out, err := s.create(s.output, fileio.JSON)
		if err != nil {
			return err
		}
		var fitted *hmm.Model
		if labels != "" {
			fitted, err = h.countLabels(labels, o.Pseudocount)
		} else {
			fitted, err = h.baumWelch(o)
		}
		if err != nil {
			return err
		}
		return h.model.With(fitted).Write(out)
	}
	return command
}

func (h *hmmRun) checkTraining(o hmm.TrainOptions, labels string, args []string) error {
	const maxPseudocount = 1e15 // more than any count
	readsStandardInput := len(args) == 0 || slices.Contains(args, fileio.Standard) || h.modelPath == fileio.Standard
	switch {
	case o.MaxIterations < 0:
		return usagef("--max-iterations must be 0 or more, not %d", o.MaxIterations)
	case o.Restarts < 0:
		return usagef("--restarts must be 0 or more, not %d", o.Restarts)
	case !(o.Tolerance >= 0) || math.IsInf(o.Tolerance, 0):
		return usagef("--tolerance must be 0 or more, not %v", o.Tolerance)
	case !(o.Pseudocount >= 0 && o.Pseudocount <= maxPseudocount):
		return usagef("--pseudocount must be from 0 to %g, not %v", maxPseudocount, o.Pseudocount)
	case labels == "":
		return refuse(h.command, "needs a name, not an empty word", "labels")
	case labels == fileio.Standard && readsStandardInput:
		return usagef("standard input can be read only once")
	}
	return refuse(h.command, "is for Baum-Welch, and --labels counts in one pass", "max-iterations", "tolerance", "restarts", "seed")
}

// eachRecord calls visit for all the input.
func (h *hmmRun) eachRecord(visit func(*observe.Record) error) error {
	defer h.stopProgress()
	for {
		record, err := h.next()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = visit(record)
		}
		if err != nil {
			return err
		}
	}
}

func (h *hmmRun) baumWelch(o hmm.TrainOptions) (*hmm.Model, error) {
	var sequences []hmm.Sequence
	var layouts []observe.Layout
	err := h.eachRecord(func(record *observe.Record) error {
		for _, frame := range record.Frames {
			if x := record.Sequence(frame); x.Len() > 0 {
				sequences, layouts = append(sequences, x.Sequence), append(layouts, x.Layout)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if sequences == nil {
		return nil, errors.New("the input has no observations to train on")
	}
	runName := func(run int) string {
		if run == 0 {
			return ""
		}
		return fmt.Sprintf("restart %d, ", run)
	}
	o.Threads = h.threads
	o.Report = func(run, iteration int, logLikelihood float64) {
		h.infof("%siteration %d: log-likelihood %.*f", runName(run), iteration, h.precision, logLikelihood)
	}
	fit, err := hmm.Train(h.command.Context(), h.model.Model, sequences, o)
	if impossible, ok := errors.AsType[*hmm.ImpossibleError](err); ok {
		err = layouts[impossible.Sequence].Explain(err)
	}
	if err != nil {
		return nil, err
	}
	if o.Restarts > 0 {
		h.infof("best: %siteration %d: log-likelihood %.*f", runName(fit.Run), fit.Iterations, h.precision, fit.LogLikelihood)
	}
	if !fit.Converged && o.Tolerance > 0 && !h.command.Flag("max-iterations").Changed {
		h.warn(fmt.Sprintf("not converged after %d iterations; raise --max-iterations, or train again from this model", fit.Iterations))
	}
	return fit.Model, nil
}

func (h *hmmRun) countLabels(path string, pseudocount float64) (*hmm.Model, error) {
	name := fileio.InputName(path)
	var labels *observe.Labels
	err := h.readText(path, func(text io.Reader) (err error) {
		labels, err = observe.ReadLabels(text, h.model)
		return fileio.Named(name, err)
	})
	if err != nil {
		return nil, err
	}
	counts, labelled, all := hmm.NewCounts(h.model.Model), 0, 0
	err = h.eachRecord(func(record *observe.Record) error {
		for _, frame := range record.Frames {
			all += record.Layout(frame).Count()
		}
		n, err := labels.Count(record, counts)
		labelled += n
		return fileio.Named(name, err)
	})
	unused := labels.Unused()
	switch {
	case err != nil:
		return nil, err
	case labelled == 0 && unused != nil:
		return nil, fmt.Errorf("%s: none of its records (%.200s) is in the input; the names must match", name, modelfile.List(unused))
	case labelled == 0:
		return nil, fmt.Errorf("%s: labels nothing in the frames that were read", name)
	case unused != nil:
		h.warn(fmt.Sprintf("%s: some of its records are not in the input: %.200s", name, modelfile.List(unused)))
	}
	h.infof("counted %d labelled observations of %d", labelled, all)
	return counts.Estimate(pseudocount), nil
}
