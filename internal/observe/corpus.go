package observe

import (
	"errors"

	"genewren/codon"
	"genewren/hmm"
)

// Corpus is sequences to train on, and where they came from.
type Corpus struct {
	hmm.Corpus
	records []Layout      // with no frame
	frames  []codon.Frame // of every record
	spare   []byte
}

// AddRecord adds each frame of a record. All records have the same frames.
func (c *Corpus) AddRecord(r *Record) {
	c.records, c.frames = append(c.records, r.Layout(NoFrame)), r.Frames
	for _, f := range r.Frames {
		x := r.values
		if r.alphabet != nil {
			x = r.alphabet.readInto(c.spare, r.Record, f).Sequence
			c.spare = x.Symbols
		}
		if c.Add(x) {
			c.spare = nil
		}
	}
}

// Explain is Layout.Explain for an error from training on the corpus.
func (c *Corpus) Explain(err error) error {
	impossible, ok := errors.AsType[*hmm.ImpossibleError](err)
	if !ok {
		return err
	}
	layout := c.records[impossible.Sequence/len(c.frames)]
	layout.Frame = c.frames[impossible.Sequence%len(c.frames)]
	return layout.Explain(err)
}
