package pipeline

import (
	"io"

	"genewren/annotation"
	"genewren/gene"
	"genewren/internal/ordered"
)

// Sink is a writer and the format that goes to it.
type Sink struct {
	Format annotation.Format
	Writer io.Writer
}

// The work of a run moves between threads in batches of records.
const (
	// batchBases take a few milliseconds: enough to hide the hand-over, and
	// small enough to stay in cache and to share out evenly.
	batchBases = 64 << 10
	// recordBases is what a record weighs in a batch besides its text.
	recordBases = 64
	// batchesAhead, a thread, keep the others busy while one has a long record.
	batchesAhead = 64
)

// batch is a stretch of the input with its genes and its part of each output.
type batch struct {
	records []annotation.Record
	results []gene.Result // of records; nil until called
	size    int           // in bases
	genes   []annotation.Gene
	texts   [][]byte // one a sink
	totals  Totals
}

// weight counts a batch against the batches ahead. However long its record,
// every thread can have one.
func (b *batch) weight() int { return min(max(b.size/batchBases, 1), batchesAhead) }

// Write finds the genes and writes each sink's header and records. If visit is
// not nil it sees each record too, in order, and must copy what it keeps.
// A run can be written once.
func (r *Run) Write(sinks []Sink, visit func(*annotation.Record) error) (Totals, error) {
	var totals Totals
	for _, sink := range sinks {
		if _, err := io.WriteString(sink.Writer, sink.Format.Header); err != nil {
			return totals, err
		}
	}
	threads := max(r.settings.Threads, 1)
	if r.assembly != nil {
		results, err := r.assembly.Call(r.Model)
		if err != nil {
			return totals, err
		}
		r.results, r.assembly = results, nil
		threads = min(threads, len(r.held))
	}

	window := batchesAhead * (threads + 1)
	spare := make(chan *batch, window)
	count := 0
	next := func() (b *batch, err error) {
		select {
		case b = <-spare:
		default:
			b = &batch{texts: make([][]byte, len(sinks))}
		}
		if err := r.fill(b, count); err != nil {
			return nil, err
		}
		count += len(b.records)
		return b, nil
	}
	emit := func(b *batch) error {
		totals.merge(&b.totals)
		if err := b.write(sinks, visit); err != nil {
			return err
		}
		if b.weight() == 1 { // larger buffers are not worth keeping
			clear(b.records)
			select {
			case spare <- b:
			default:
			}
		}
		return nil
	}
	err := ordered.MapWithin(threads, ordered.Window[*batch]{Size: window, Weight: (*batch).weight}, next, func() func(*batch) (*batch, error) { return r.newWorker(sinks) }, emit)
	return totals, err
}

// fill gives b the records after the first so many, or returns io.EOF.
func (r *Run) fill(b *batch, before int) error {
	b.records, b.size = b.records[:0], 0
	for b.size < batchBases {
		record, err := r.take()
		if err == io.EOF && len(b.records) > 0 {
			break
		}
		if err != nil {
			return err
		}
		b.records = append(b.records, annotation.Record{
			Name: record.Name, Description: record.Description, Bases: record.Bases, Circular: record.Circular,
			Number: before + len(b.records) + 1,
		})
		b.size += len(record.Bases) + len(record.Name) + len(record.Description) + recordBases
	}
	if b.results = nil; r.results != nil {
		b.results = r.results[before:][:len(b.records)]
	}
	return nil
}

func (r *Run) newWorker(sinks []Sink) func(*batch) (*batch, error) {
	var caller *gene.Caller
	return func(b *batch) (*batch, error) {
		b.genes, b.totals = b.genes[:0], Totals{}
		for i := range b.texts {
			b.texts[i] = b.texts[i][:0]
		}
		for i := range b.records {
			record := &b.records[i]
			var result gene.Result
			if b.results != nil {
				result = b.results[i]
			} else {
				var err error
				if caller == nil {
					if caller, err = r.NewCaller(); err != nil {
						return nil, err
					}
				}
				if result, err = caller.Call(gene.Sequence{Bases: record.Bases, Circular: record.Circular}); err != nil {
					return nil, err
				}
			}
			first := len(b.genes)
			b.genes = annotation.NumberGenes(b.genes, result.Genes, r.settings.keeps)
			record.Table, record.Genes = result.Table, b.genes[first:]
			b.totals.add(record)
			for i, sink := range sinks {
				b.texts[i] = sink.Format.Append(b.texts[i], record)
			}
		}
		return b, nil
	}
}

func (b *batch) write(sinks []Sink, visit func(*annotation.Record) error) error {
	for i, sink := range sinks {
		if _, err := sink.Writer.Write(b.texts[i]); err != nil {
			return err
		}
	}
	for i := 0; visit != nil && i < len(b.records); i++ {
		if err := visit(&b.records[i]); err != nil {
			return err
		}
	}
	return nil
}
