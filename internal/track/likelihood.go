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
	return stream{
		header: "seqid\tframe\tlength\tforward\tbackward\tviterbi\n",
		newPreparer: always(func(j job) ([]section, error) {
			x := j.Sequence(j.frames[0])
			return o.totals(x.Layout, engine.Forward(x.Sequence), engine.Backward(x.Sequence), engine.BestPathLogProb(x.Sequence)), nil
		}),
	}.write(w, next, o.Threads)
}

func (o Options) totals(x observe.Layout, logs ...float64) []section {
	row := appendPosition(rowStart(x), x.Count())
	for _, value := range logs {
		row = appendNumber(row, value, o.Precision)
	}
	return []section{fixedSection(append(row, '\n'))}
}
