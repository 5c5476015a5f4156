package cmd

import (
	"genewren/codon"
	"genewren/fasta"
	"genewren/feature"
	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/observe"
	"genewren/internal/report"
)

// plotHMM adds the posterior of one state in each frame, or along the bases if
// the model reads those, and the runs of that state in the Viterbi path.
func plotHMM(p *report.Plot, m *modelfile.Model, state int, code *codon.Code) error {
	alphabet, err := observe.NewAlphabet(m, code)
	if err != nil {
		return err
	}
	frames := []codon.Frame{observe.NoFrame}
	if alphabet.HasFrames() {
		frames = codon.Frames()
	}
	engine := hmm.NewEngine(m.Model)
	var runs []report.Arrow
	for _, frame := range frames {
		var row *report.Row
		if frame == observe.NoFrame {
			row = p.AddRow("bases")
		} else {
			row = p.AddFrame(frame, code)
		}
		x := alphabet.Read(fasta.Record{Name: p.Name, Bases: p.Bases}, frame)
		if err := plotPosterior(p, row, engine, x, state); err != nil {
			return x.Explain(err)
		}
		path, _, err := engine.Viterbi(x.Sequence)
		if err != nil {
			return x.Explain(err)
		}
		runs = appendRuns(runs, path, state, x.Layout, row.Label)
	}
	p.AddTrack("Best path", runs)
	return nil
}

func plotPosterior(p *report.Plot, r *report.Row, engine *hmm.Engine, x observe.Sequence, state int) error {
	posterior, err := engine.Posterior(x.Sequence)
	if err != nil {
		return err
	}
	const piece = 1 << 16 // observations at a time, so that a wide region needs little memory
	gamma := make([]float64, piece)
	first, last := x.Flip(x.Overlapping(p.Start, p.End))
	for from := first; from < last; from += piece {
		to := min(from+piece, last)
		posterior.FillState(gamma, state, from, to)
		for i := from; i < to; i++ {
			s := spanOf(x.Layout, i, i+1)
			r.Add(s.Start, s.End, gamma[i-from])
		}
	}
	return nil
}

func appendRuns(runs []report.Arrow, path hmm.Path, state int, x observe.Layout, label string) []report.Arrow {
	for from, to := 0, 0; from < path.Len(); from = to {
		if to = path.RunEnd(from); path.At(from) == state {
			run := report.Arrow{Feature: feature.Feature{Span: spanOf(x, from, to)}}
			if x.Frame == observe.NoFrame {
				run.NoStop = true // drawn without a point: it has no direction
			} else {
				run.Labels = []string{label}
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// spanOf places a half-open range of observations in reading order.
func spanOf(x observe.Layout, from, to int) feature.Span {
	first, last := x.Flip(from, to)
	return feature.Span{Start: x.Start(first), End: x.Start(last-1) + x.Width() - 1, Reverse: x.Reverse()}
}
