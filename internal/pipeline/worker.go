package pipeline

import (
	"slices"

	"genewren/annotation"
	"genewren/gene"
)

// worker calls and formats batches on one goroutine.
type worker struct {
	run    *Run
	sinks  []Sink
	caller *gene.Caller // made when first needed
}

func (w *worker) do(b *batch) (*batch, error) {
	b.genes = b.genes[:0]
	for i := range b.records {
		record, call := &b.records[i], &b.calls[i]
		result, err := w.call(record.Number-1, call.sequence, w.run.threadsFor(len(record.Bases)))
		if err != nil {
			return nil, err
		}
		first := len(b.genes)
		b.genes = annotation.NumberGenes(slices.Grow(b.genes, len(result.Genes)), result.Genes, w.run.settings.keeps)
		record.Table, record.TableProbability, record.Genes = result.Table, result.TableProbability, b.genes[first:]
		call.candidates, call.tally = result.Candidates, tallyOf(&call.sequence, &result)
	}
	for i, sink := range w.sinks {
		records := b.records
		if b.divides(sink) {
			records = records[:len(records)-1]
		}
		b.texts[i] = b.texts[i][:0]
		for k := range records {
			b.texts[i] = sink.Format.Append(b.texts[i], &records[k])
		}
	}
	return b, nil
}

// threadsFor gives several threads to a record that is so large a part of the input that the others would wait for it.
func (r *Run) threadsFor(bases int) int {
	threads := max(r.settings.Threads, 1)
	if r.assembly == nil { // how much follows is not known
		const basesPerThread = 1_000_000
		return min(bases/basesPerThread+1, threads)
	}
	const lead = 4 // a record should take at most a quarter of the run
	return min(lead*threads*bases/max(r.bases, 1)+1, threads)
}

// call finds the genes of the record at an index in the input.
func (w *worker) call(index int, sequence gene.Sequence, threads int) (gene.Result, error) {
	caller, err := w.callerWith(threads)
	switch {
	case err != nil:
		return gene.Result{}, err
	case w.run.assembly != nil:
		return caller.CallAt(w.run.assembly, index), nil
	}
	return caller.Call(sequence)
}

func (w *worker) callerWith(threads int) (caller *gene.Caller, err error) {
	if caller = w.caller; caller == nil || threads > 1 {
		if caller, err = gene.NewCaller(w.run.Model, w.run.options(threads)); threads == 1 {
			w.caller = caller
		}
	}
	return caller, err
}
