package pipeline

import (
	"genewren/fasta"
	"genewren/gene"
)

// Next returns each record in turn, and then io.EOF. It takes the place of Write.
func (r *Run) Next() (fasta.Record, error) { return r.take() }

// NewExplainer returns a function, for one goroutine, that gives what Write would find
// before its filters in the record at an index in the input, and what that was chosen from.
func (r *Run) NewExplainer() func(index int, record *fasta.Record) (gene.Explanation, error) {
	w := worker{run: r}
	return func(index int, record *fasta.Record) (gene.Explanation, error) {
		caller, err := w.callerWith(r.threadsFor(len(record.Bases)))
		if err != nil {
			return gene.Explanation{}, err
		}
		if r.assembly != nil {
			return caller.ExplainAt(r.assembly, index), nil
		}
		sequence, err := r.sequenceOf(record)
		if err != nil {
			return gene.Explanation{}, err
		}
		return caller.Explain(sequence)
	}
}
