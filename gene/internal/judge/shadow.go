package judge

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
)

// CapShadows holds each partial orf that lies in a more probable one to the
// probability that the other leaves. They exclude each other, but are judged apart.
func CapShadows(s *orf.Stretch) {
	type limit struct {
		orf  *orf.ORF
		most float32
	}
	limits := make([]limit, 0, 12) // six frames at two ends
	for i := range s.ORFs {
		o := &s.ORFs[i]
		if o.Probability == 0 || !o.Open && !s.Starts[o.Best].Open {
			continue
		}
		left, right := s.Place(o, s.Starts[o.Best].At)
		for j := range s.ORFs {
			rival := &s.ORFs[j]
			if rival.Probability <= o.Probability || rival.Probability+o.Probability <= 1 {
				continue
			}
			rivalLeft, rivalRight := s.Place(rival, s.Starts[rival.Best].At)
			if float32(min(right, rivalRight)-max(left, rivalLeft)) >= shadowShare*float32(right-left) {
				limits = append(limits, limit{o, 1 - rival.Probability})
			}
		}
	}
	for _, l := range limits {
		l.orf.Probability = num.Smaller(l.orf.Probability, l.most)
	}
}
