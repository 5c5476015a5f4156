package gene

import (
	"genewren/gene/internal/kernel"
	"genewren/hmm/lattice"
)

// An organism holds every table that self-training learns from one genome.
// All but Coding, Contrast and the two sizes are frequencies.
type organism struct {
	Genes      float32 `json:"genes"` // expected number that it was trained on
	MeanCodons float32 `json:"mean_codons"`
	// Coding is log P(codon | previous codon) against the noncoding chain, as in a gcTable.
	Coding     [dicodons]int8                `json:"coding"`
	Noncoding  [64]float32                   `json:"noncoding"`
	Usage      [64]float32                   `json:"usage"`
	StopCodons [64]float32                   `json:"stop_codons"`
	Early      [earlyZones][64]float32       `json:"early_codons"`
	Contexts   [operonContexts]float32       `json:"operon_contexts"`
	Mechanisms [kernel.Lanes]mechanism       `json:"mechanisms"`
	Contrast   contrast                      `json:"start_contrast"`
	Gaps       [gapKinds][gapEntries]float32 `json:"gaps"`
}

// earlyZones is the number of groups of codons after the start that have their own usage.
const earlyZones = 4

// earlyZone gives the group of each of those codons: 2, 3 to 5, 6 to 11 and 12 to 25.
var earlyZone = [...]uint8{0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}

// seedOrganism is where training begins when only the GC content is known.
func seedOrganism(table *gcTable) *organism {
	o := &organism{MeanCodons: typicalCodons, Coding: table.Coding, Noncoding: table.Noncoding, Usage: table.Usage}
	o.StopCodons, o.Contexts = table.Noncoding, [operonContexts]float32{0.6, 0.2, 0.2}
	for zone := range o.Early {
		o.Early[zone] = table.Usage
	}
	o.Mechanisms, o.Gaps = seedMechanisms(&table.Noncoding), seedGaps()
	return o
}

// A scorer is an organism turned into log-odds under one genetic code.
type scorer struct {
	*organism
	gc          float32 // of its genes
	typicalRate float32 // their coding score for each codon, from usage alone
	background  background
	length      lengthPrior
	stop        [64]float32
	early       [earlyZones][64]float32
	signals     signalOdds
	gaps        lattice.Gaps
}

func (sc *screener) newScorer(o *organism) *scorer {
	code := sc.code
	s := &scorer{organism: o, gc: gcOf(&o.Usage), background: newBackground(&o.Noncoding, code), length: newLengthPrior(o.MeanCodons, &sc.weights)}
	// The floor lets an organism of one code serve under another.
	const unseenStop = 0.01
	total := float32(0)
	for c := range code.stops.all() {
		total += o.StopCodons[c] + unseenStop
	}
	for c := range code.stops.all() {
		s.stop[c] = ln((o.StopCodons[c] + unseenStop) / total / o.Noncoding[c])
	}
	for c, p := range o.Usage {
		s.typicalRate += p * (ln(p/o.Noncoding[c]) - s.background.noStop)
	}
	for zone := range s.early {
		for c := range 64 {
			s.early[zone][c] = ln(o.Early[zone][c] / o.Usage[c])
		}
	}
	s.signals.compile(&o.Mechanisms, &o.Noncoding)
	s.gaps = gapOdds(&o.Gaps, sc.weights.Gap)
	return s
}
