package gene

import "genewren/gene/internal/kernel"

// A library is everything that is fitted in advance.
type library struct {
	tables *gcTables
	panel  []organism
	// signatures[group][codon] holds the log usage of that codon in kernel.Width organisms of the panel.
	signatures [][64]kernel.Row
	// untrained judges what the panel finds, and trained what a self-trained organism finds.
	// They share the judge of starts.
	untrained, trained judges
}

func signaturesOf(panel []organism) [][64]kernel.Row {
	signatures := make([][64]kernel.Row, (len(panel)+kernel.Width-1)/kernel.Width)
	for i := range panel {
		for c, p := range panel[i].Usage {
			signatures[i/kernel.Width][c][i%kernel.Width] = ln(p + 1e-4)
		}
	}
	return signatures
}

// countCodons adds the codons of the genes that the rough parse finds plausible, until there are enough.
func (s *stretch) countCodons(usage *[64]float32, enough float32) {
	total := sum(usage[:])
	for i := 0; i < len(s.orfs) && total < enough; i++ {
		if o := &s.orfs[i]; o.roughMargin > -plausibleMargin {
			weight := exp(smaller(0, o.roughMargin))
			triplets := s.strands[o.strand].between(s.starts[o.best].at, o.stop)
			for j := 3; j < len(triplets); j += 3 {
				usage[triplets[j]%64] += weight
			}
			total += weight * float32(len(triplets)/3)
		}
	}
}

// A pick is an organism of the panel with its share of a blend.
type pick struct {
	index int
	share float32
}

// shortlist returns the organisms that best explain some codons, the best first.
// It never returns the one at index withheld.
func (lib *library) shortlist(picks []pick, usage *[64]float32, withheld int) []pick {
	picks = picks[:0]
	for group := range lib.signatures {
		var fits kernel.Row
		kernel.Combine(&fits, lib.signatures[group][:], usage[:])
		for lane, fit := range fits[:min(kernel.Width, len(lib.panel)-group*kernel.Width)] {
			index := group*kernel.Width + lane
			if index == withheld || len(picks) == shortlistLength && fit <= picks[len(picks)-1].share {
				continue
			}
			if len(picks) < shortlistLength {
				picks = append(picks, pick{})
			}
			at := len(picks) - 1
			for ; at > 0 && picks[at-1].share < fit; at-- {
				picks[at] = picks[at-1]
			}
			picks[at] = pick{index, fit}
		}
	}
	// More codons do not make the nearest organism the true one, so the evidence levels off.
	sharpness := shortlistSharpness / (1 + sum(usage[:])/shortlistCodons)
	best, total := picks[0].share, float32(0)
	for i := range picks {
		picks[i].share = exp(sharpness * (picks[i].share - best))
		if picks[i].share < leastBlendShare {
			picks = picks[:i]
			break
		}
		total += picks[i].share
	}
	for i := range picks {
		picks[i].share /= total
	}
	return picks
}

// merge returns one organism with the blend's mean codon tables and the start signals of its first.
func (b blend) merge() *organism {
	merged := *b[0].organism
	for pair := range merged.Coding {
		var score float32
		for _, part := range b {
			score += part.share * float32(part.Coding[pair])
		}
		merged.Coding[pair] = quantise(score / scoreScale)
	}
	for c := range 64 {
		var noncoding, usage float32
		for _, part := range b {
			noncoding += part.share * part.Noncoding[c]
			usage += part.share * part.Usage[c]
		}
		merged.Noncoding[c], merged.Usage[c] = noncoding, usage
		for zone := range merged.Early {
			merged.Early[zone][c] *= usage / b[0].Usage[c]
		}
	}
	return &merged
}
