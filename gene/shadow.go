package gene

// capShadows holds each partial orf that lies in a more probable one to the
// probability that the other leaves. They exclude each other, but are judged apart.
func (s *stretch) capShadows() {
	type limit struct {
		orf  *orf
		most float32
	}
	limits := make([]limit, 0, 12) // six frames at two ends
	for i := range s.orfs {
		o := &s.orfs[i]
		if o.probability == 0 || !o.open && !s.starts[o.best].open {
			continue
		}
		left, right := s.place(o, s.starts[o.best].at)
		for j := range s.orfs {
			rival := &s.orfs[j]
			if rival.probability <= o.probability || rival.probability+o.probability <= 1 {
				continue
			}
			rivalLeft, rivalRight := s.place(rival, s.starts[rival.best].at)
			if float32(min(right, rivalRight)-max(left, rivalLeft)) >= shadowShare*float32(right-left) {
				limits = append(limits, limit{o, 1 - rival.probability})
			}
		}
	}
	for _, l := range limits {
		l.orf.probability = smaller(l.orf.probability, l.most)
	}
}
