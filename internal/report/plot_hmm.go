package report

import (
	"genewren/codon"
	"genewren/fasta"
	"genewren/feature"
	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/observe"
)

// AddHMM adds the posterior of one state in each frame, or along the bases if
// the model reads those, and the runs of that state in the Viterbi path.
func (p *Plot) AddHMM(m *modelfile.Model, state int, code *codon.Code) error {
	alphabet, err := observe.NewAlphabet(m, code)
	if err != nil {
		return err
	}
	frames := []codon.Frame{observe.NoFrame}
	if alphabet.HasFrames() {
		frames = codon.Frames()
	}
	engine := hmm.NewEngine(m.Model)
	var runs []shape
	for _, frame := range frames {
		var row *curve
		if frame == observe.NoFrame {
			row = p.addRow("bases")
		} else {
			row = p.addFrame(frame, code)
		}
		x := alphabet.Read(fasta.Record{Name: p.Name, Bases: p.Bases}, frame)
		if err := row.addPosterior(engine, x, state); err != nil {
			return x.Explain(err)
		}
		path, _, err := engine.Viterbi(x.Sequence)
		if err != nil {
			return x.Explain(err)
		}
		runs = appendRuns(runs, path, byte(state), x.Layout, row.label)
	}
	p.addTrack("Best path", runs)
	return nil
}

func (r *curve) addPosterior(engine *hmm.Engine, x observe.Sequence, state int) error {
	posterior, err := engine.Posterior(x.Sequence)
	if err != nil {
		return err
	}
	const piece = 1 << 16 // observations at a time, so that a wide region needs little memory
	gamma := make([]float64, piece*engine.States())
	first, last := x.Flip(x.Overlapping(r.plot.Start, r.plot.End))
	for from := first; from < last; from += piece {
		to := min(from+piece, last)
		posterior.Fill(gamma[:(to-from)*engine.States()], from, to)
		for i := from; i < to; i++ {
			s := spanOf(x.Layout, i, i+1)
			r.add(s.Start, s.End, gamma[(i-from)*engine.States()+state])
		}
	}
	return nil
}

func appendRuns(runs []shape, path []byte, state byte, x observe.Layout, label string) []shape {
	for from := 0; from < len(path); from++ {
		to := from
		for to < len(path) && path[to] == state {
			to++
		}
		if to > from {
			run := shape{Span: spanOf(x, from, to)}
			if x.Frame == observe.NoFrame {
				run.NoStop = true // drawn without a point: it has no direction
			} else {
				run.Labels = []string{label}
			}
			runs, from = append(runs, run), to
		}
	}
	return runs
}

// spanOf places a half-open range of observations in reading order.
func spanOf(x observe.Layout, from, to int) feature.Span {
	first, last := x.Flip(from, to)
	return feature.Span{Start: x.Start(first), End: x.Start(last-1) + x.Width() - 1, Reverse: x.Reverse()}
}
