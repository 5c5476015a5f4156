package pipeline

import "genewren/gene"

// learnNoise estimates the sequencing errors from the held records, unless each record must stand alone.
func (r *Run) learnNoise() (err error) {
	switch {
	case r.settings.Mode == Meta, r.noise != nil:
	case r.assembly != nil:
		r.noise = r.assembly.Noise()
	default:
		r.noise, err = gene.EstimateNoise(func(yield func(gene.Sequence) bool) {
			for i := range r.held {
				// A mask that does not fit is reported when its record is called.
				if sequence, err := r.sequenceOf(&r.held[i]); err == nil && !yield(sequence) {
					return
				}
			}
		}, r.options(r.settings.Threads))
	}
	return err
}

func (r *Run) options(threads int) gene.Options {
	o := r.settings.options(threads)
	o.Noise = r.noise
	return o
}
