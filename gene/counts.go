package gene

import (
	"genewren/gene/internal/kernel"
	"genewren/hmm/lattice"
)

// counts holds what one round of Baum-Welch expects to have seen.
type counts struct {
	logOdds                     float64
	genes                       float32
	wholeGenes, wholeGeneCodons float32 // of genes with both ends
	dicodons                    [dicodons]float32
	noncoding, stops            [64]float32
	early                       [earlyZones][kernel.Unknown + 1]float32
	signals                     signalCounts
	gaps                        *lattice.GapCounts
}

// countCoding counts each gene from its likeliest start, and the triplets between genes.
func (c *counts) countCoding(s *window) {
	covered := s.from
	for i := range s.orfs {
		o := &s.orfs[i]
		if o.posterior < leastCounted {
			continue
		}
		strand, st := &s.strands[o.strand], &s.starts[o.best]
		countDicodons(&c.dicodons, strand.between(st.at, o.stop), o.posterior)
		c.genes += o.posterior
		if !o.open {
			c.stops[strand.at(o.stop)] += o.posterior
			if !st.open {
				c.wholeGenes += o.posterior
				c.wholeGeneCodons += o.posterior * float32(o.stop-st.at) / 3
			}
		}
		if o.posterior > 0.5 {
			left, right := s.place(o, st.at)
			countTriplets(&c.noncoding, &s.strands[0], covered, left)
			covered = max(covered, right)
		}
	}
	countTriplets(&c.noncoding, &s.strands[0], covered, s.to)
}

// countTriplets counts those that lie wholly between two positions, if any.
func countTriplets(counts *[64]float32, strand *strand, from, to int32) {
	if to-2 > from {
		for _, triplet := range strand.between(from, to-2) {
			counts[triplet%64]++
		}
	}
}

// sharpen squares the share of a start. The discounted terms leave shares less sure than they should be, which would blur the tables.
func sharpen(share float32) float32 { return share * share }

func (c *counts) countStarts(s *window, signals *signalOdds) {
	for i := range s.orfs {
		o := &s.orfs[i]
		strand := &s.strands[o.strand]
		if o.posterior < leastCounted {
			continue
		}
		starts, total := s.startsOf(o), float32(0)
		for j := range starts {
			total += sharpen(starts[j].share)
		}
		for j := range starts {
			st := &starts[j]
			posterior := o.posterior * sharpen(st.share) / total
			if st.open || posterior < leastCounted || o.stop-st.at < leastTrainingBases {
				continue
			}
			c.signals.count(signals, strand, st, posterior)
			for i, zone := range earlyZone {
				c.early[zone][strand.at(st.at+3+3*int32(i))] += posterior
			}
		}
	}
}

func (c *counts) add(other *counts) {
	c.logOdds += other.logOdds
	c.genes += other.genes
	c.wholeGenes += other.wholeGenes
	c.wholeGeneCodons += other.wholeGeneCodons
	addTo(c.dicodons[:], other.dicodons[:])
	addTo(c.noncoding[:], other.noncoding[:])
	addTo(c.stops[:], other.stops[:])
	for zone := range c.early {
		addTo(c.early[zone][:], other.early[zone][:])
	}
	c.signals.add(&other.signals)
	for left := range c.gaps {
		for right := range c.gaps[left] {
			for i, count := range other.gaps[left][right] {
				c.gaps[left][right][i] += count
			}
		}
	}
}

// bothStrands averages each triplet's count with that of its reverse complement.
func bothStrands(counts *[64]float32) (both [64]float32) {
	for t := range both {
		both[t] = counts[t] + counts[opposite(uint8(t))]
	}
	return both
}

func codonTotals(pairs *[dicodons]float32) (usage [64]float32) {
	for previous := range 64 {
		addTo(usage[:], pairs[64*previous:][:64])
	}
	return usage
}

// estimateCoding shrinks each row of dicodons towards the prior's row, tilted to the new codon usage.
func (c *counts) estimateCoding(o, prior *organism, code *geneticCode) {
	o.Genes = c.genes
	o.MeanCodons = (c.wholeGeneCodons + lengthStrength*prior.MeanCodons) / (c.wholeGenes + lengthStrength)
	noncoding, usage := bothStrands(&c.noncoding), codonTotals(&c.dicodons)
	shrink(o.Noncoding[:], noncoding[:], prior.Noncoding[:], noncodingStrength)
	shrink(o.Usage[:], usage[:], prior.Usage[:], usageStrength)
	shrink(o.StopCodons[:], c.stops[:], prior.StopCodons[:], startCodonStrength)

	// joint is the prior's P(codon | previous codon), up to a factor for each row.
	joint := noncodingChain(&prior.Noncoding)
	var implied, tilt [64]float32
	for pair := range joint {
		joint[pair] = exp(joint[pair] + float32(prior.Coding[pair])*(1.0/scoreScale))
		implied[pair%64] += o.Usage[pair/64] * joint[pair]
	}
	for t := range tilt {
		tilt[t] = o.Usage[t] / implied[t] * flag(!code.stops.has(uint8(t)))
	}
	chain, noStop := noncodingChain(&o.Noncoding), newBackground(&o.Noncoding, code).noStop
	for previous := range 64 {
		row := joint[64*previous:][:64]
		for t := range row {
			row[t] *= tilt[t]
		}
		shrink(row, c.dicodons[64*previous:][:64], row, dicodonStrength)
		for t, p := range row {
			o.Coding[64*previous+t] = quantise(ln(p) - chain[64*previous+t] - noStop)
		}
	}
	fillStops(&o.Coding, code.stops)
}

func (c *counts) estimateStarts(o, prior *organism) {
	for zone := range o.Early {
		var expected [64]float32
		for t := range expected {
			expected[t] = o.Usage[t] * prior.Early[zone][t] / prior.Usage[t]
		}
		shrink(o.Early[zone][:], c.early[zone][:64], expected[:], earlyStrength)
	}
	for context := range o.Contexts {
		o.Contexts[context] = 0
		for kind := range startKinds {
			o.Contexts[context] += sum(c.signals.starts[context][kind][:])
		}
	}
	shrink(o.Contexts[:], o.Contexts[:], prior.Contexts[:], shareStrength)
	c.signals.estimate(&o.Mechanisms, &prior.Mechanisms)
	estimateGaps(&o.Gaps, c.gaps, &prior.Gaps)
}
