package gene

import (
	"genewren/feature"
	"genewren/gene/internal/orf"
)

// A record is a checked Sequence with the work that has been done on it.
type record struct {
	Sequence
	layout orf.Layout
	rna    []feature.Feature // set by findRNA

	repaired *repaired // nil until a record is read through its errors
}

// reset takes up another sequence, and reuses the buffers of the last.
func (r *record) reset(s Sequence, o *Options) (err error) {
	if r.repaired != nil {
		r.repaired.reader = nil
	}
	if r.Sequence, err = s.checked(); err == nil {
		r.layout.Reset(r.Bases, r.Circular, o.Closed, r.Masks...)
	}
	return err
}
