package pipeline

import (
	"genewren/fasta"
	"genewren/gene"
)

// CallFirst reads on to the first record that wanted accepts, and finds in it alone what
// Write would find before its filters. It returns io.EOF if there is none, and uses up the run.
func (r *Run) CallFirst(wanted func(*fasta.Record) bool) (fasta.Record, gene.Result, error) {
	for index := 0; ; index++ {
		record, err := r.take()
		if err != nil {
			return record, gene.Result{}, err
		}
		if !wanted(&record) {
			continue
		}
		sequence, err := r.sequenceOf(&record)
		if err != nil {
			return record, gene.Result{}, err
		}
		result, err := (&worker{run: r}).call(index, sequence, max(r.settings.Threads, 1))
		return record, result, err
	}
}
