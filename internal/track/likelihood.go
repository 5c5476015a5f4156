package track

import (
	"io"

	"genewren/hmm"
	"genewren/internal/observe"
)

// Likelihood writes a row for each frame of each record: log P(x) by the
// forward and by the backward algorithm, and log P(x, best path).
func (m HMM) Likelihood(w io.Writer, next Source, o Options) error {
	engine := hmm.NewEngine(m.Model.Model)
	newPreparer := func() func(job) ([]section, error) {
		// Among millions of tiny records most sequences repeat. Longer ones seldom do.
		const longestRepeat, mostKnown = 32, 1 << 14
		known := map[string][3]float64{}
		return func(j job) ([]section, error) {
			x := j.Sequence(j.frames[0])
			mayRepeat := x.Values == nil && x.Len() <= longestRepeat
			logs, found := [3]float64{}, false
			if mayRepeat {
				logs, found = known[string(x.Symbols)]
			}
			if !found {
				logs = [3]float64{engine.Forward(x.Sequence), engine.Backward(x.Sequence), engine.BestPathLogProb(x.Sequence)}
				if mayRepeat && len(known) < mostKnown {
					known[string(x.Symbols)] = logs
				}
			}
			return o.totals(x.Layout, logs[:]...), nil
		}
	}
	return stream{header: "seqid\tframe\tlength\tforward\tbackward\tviterbi\n", newPreparer: newPreparer}.write(w, next, o.Threads)
}

func (o Options) totals(x observe.Layout, logs ...float64) []section {
	row := appendPosition(rowStart(x), x.Count())
	for _, value := range logs {
		row = appendNumber(row, value, o.Precision)
	}
	return []section{fixedSection(append(row, '\n'))}
}
