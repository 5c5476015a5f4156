package pipeline

import (
	"fmt"
	"io"
	"slices"

	"genewren/fasta"
	"genewren/gene"
	"genewren/internal/memory"
)

// Mode says what a record's genes may depend on.
type Mode string

const (
	Auto   Mode = "auto"   // choose from the data
	Single Mode = "single" // one model for the whole input
	Meta   Mode = "meta"   // each record alone
)

// No more than this is held to choose the mode. The largest prokaryotic
// genomes have under 20 Mb; the second limit bounds memory on tiny records.
const (
	maxDecidingBases   = 50_000_000
	maxDecidingRecords = 1_000_000
)

// Run is the search for the genes of one input. Start decides how, and Write
// carries it out.
type Run struct {
	Mode   Mode        // Single or Meta
	Reason string      // for the mode, as a phrase
	Model  *gene.Model // nil in Meta

	settings Settings
	held     []fasta.Record               // read, and not yet passed on
	bases    int                          // of all that were held
	assembly *gene.Assembly               // of held, if that is the whole input; nil also if a sample showed a mixture
	noise    *gene.Noise                  // of the whole input; nil if each record is judged alone
	mixed    *bool                        // nil unless a sample has told
	rest     func() (fasta.Record, error) // nil at the end of the input
}

// Start reads as many records from next as it needs to choose the mode, and
// trains the model if there is to be one.
func Start(next func() (fasta.Record, error), settings Settings) (*Run, error) {
	r := &Run{settings: settings, rest: next}
	if settings.Mode == Meta && settings.Model == nil {
		r.Mode, r.Reason = Meta, "as asked"
		return r, nil
	}
	if err := r.hold(settings.Mode == Single && settings.Model == nil); err != nil {
		return nil, err
	}
	memory.AfterReading(r.bases)
	if r.rest == nil {
		if err := r.assemble(); err != nil {
			return nil, err
		}
	}
	if err := r.learnNoise(); err != nil {
		return nil, err
	}
	r.Mode, r.Reason = r.decide()
	switch {
	case r.Mode == Meta:
	case settings.Model == nil:
		r.Model = r.assembly.Train()
	case settings.Table != 0:
		r.Model = settings.Model.WithTable(settings.Table)
	default:
		r.Model = settings.Model
	}
	return r, nil
}

// hold reads the whole input or, unless all is set, until there are several
// records and they pass the limits.
func (r *Run) hold(all bool) error {
	for all || len(r.held) < 2 || r.bases <= maxDecidingBases && len(r.held) <= maxDecidingRecords {
		record, err := r.read()
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		if len(r.held) == cap(r.held) {
			r.held = slices.Grow(r.held, len(r.held)) // append would copy a long list five times over
		}
		r.held = append(r.held, record)
		r.bases += len(record.Bases)
	}
	return nil
}

func (r *Run) sequenceOf(record *fasta.Record) (gene.Sequence, error) {
	masks, err := r.settings.Mask.of(record)
	if r.settings.MaskLowerCase {
		masks = append(masks, record.LowerCase...)
	}
	return gene.Sequence{Bases: record.Bases, Circular: record.Circular, Masks: masks}, err
}

func (r *Run) read() (fasta.Record, error) {
	if r.rest == nil {
		return fasta.Record{}, io.EOF
	}
	record, err := r.rest()
	if err == io.EOF {
		r.rest = nil
	}
	record.Circular = record.Circular || r.settings.Circular
	return record, err
}

func (r *Run) decide() (Mode, string) {
	switch {
	case r.settings.Model != nil:
		return Single, "a model was given"
	case r.settings.Mode == Single:
		return Single, "as asked"
	case len(r.held) > maxDecidingRecords:
		return Meta, "more than a million records"
	case r.rest != nil:
		return Meta, fmt.Sprintf("more than %d Mb, too much for one organism", maxDecidingBases/1_000_000)
	case len(r.held) == 1:
		return Single, "one record"
	case r.isMixed():
		return Meta, "the records look like several organisms"
	}
	return Single, "the records look like one organism"
}

// take returns the next record: those held first, letting go of each.
func (r *Run) take() (record fasta.Record, err error) {
	if len(r.held) == 0 {
		r.held = nil
		return r.read()
	}
	record, r.held[0], r.held = r.held[0], fasta.Record{}, r.held[1:]
	return record, nil
}
