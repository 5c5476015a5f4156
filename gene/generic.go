package gene

// gcTable describes the genes of all organisms, at one GC content of the gene itself.
// Its scores are log-odds against the noncoding chain, in units of 1/scoreScale,
// apart from the absence of stops.
type gcTable struct {
	Coding    [dicodons]int8 `json:"coding"`
	Peptide   [dicodons]int8 `json:"peptide"` // by amino acids alone
	Noncoding [64]float32    `json:"noncoding"`
	Usage     [64]float32    `json:"usage"`
}

// gcTables runs from lowestGC in steps of gcStep.
type gcTables [gcBins]gcTable

func gcBin(gc float32) uint8 { return uint8(clamp((gc-lowestGC)/gcStep+0.5, 0, gcBins-1)) }

// background holds the terms that follow from noncoding triplets and a genetic code.
type background struct {
	noStop     float32 // log-odds that each codon of an open frame earns
	stop       float32 // log-odds of a stop codon, whichever it is
	startCodon [startKinds]float32
}

func newBackground(noncoding *[64]float32, code *geneticCode) background {
	stopShare := clamp(code.stops.share(noncoding), tiniest, 0.5)
	b := background{noStop: -ln(1 - stopShare), stop: -ln(stopShare)}
	for kind, c := range startCodons {
		b.startCodon[kind] = ln(typicalStartCodons[kind] / noncoding[c])
	}
	return b
}

// noncodingChain returns log P(codon | previous codon) under the second-order chain with these triplet frequencies.
func noncodingChain(triplets *[64]float32) *[dicodons]float32 {
	var next [64]float32
	for pair := 0; pair < 64; pair += 4 {
		total := sum(triplets[pair : pair+4])
		for t := pair; t < pair+4; t++ {
			next[t] = ln(triplets[t] / total)
		}
	}
	var chain [dicodons]float32
	for i := range 1024 { // the first base of the previous codon plays no part
		chain[i] = next[i>>4&63] + next[i>>2&63] + next[i&63]
	}
	for i := 1024; i < dicodons; i += 1024 {
		copy(chain[i:], chain[:1024])
	}
	return &chain
}

func quantise(logOdds float32) int8 {
	return int8(int32(clamp(logOdds*scoreScale, -127, 127)+128.5) - 128)
}

// fillStops gives the standard stop codons among stops the scores of their
// stand-ins, so that one table serves every genetic code.
func fillStops(table *[dicodons]int8, stops codonSet) {
	for stop := range stops.all() {
		for previous := range 64 {
			table[previous*64+int(stop)] = table[previous*64+int(standIn(stop))]
		}
	}
	for stop := range stops.all() {
		copy(table[int(stop)*64:][:64], table[int(standIn(stop))*64:])
	}
}

// lengthPrior scores the length of a gene, which is gamma-distributed.
type lengthPrior struct {
	rate, constant           float32
	noStop, noStart, neither float32
}

func newLengthPrior(meanCodons float32, w *weights) lengthPrior {
	const logGammaOfShape = 0.0969
	rate := lengthShape / meanCodons
	noStart := w.NoStart - ln(meanCodons)
	return lengthPrior{rate, w.Gene + lengthShape*ln(rate) - logGammaOfShape, w.Gene + w.NoStop, noStart, noStart + ln(meanCodons/2)}
}

// weight covers the length and the cost of any gene. A partial gene is only
// known to be at least this long.
func (p *lengthPrior) weight(codons float32, noStart, noStop bool) float32 {
	x := p.rate * codons
	switch {
	case !noStart && !noStop:
		return p.constant + (lengthShape-1)*ln(codons) - x
	case !noStart:
		return p.noStop + ln(1+x) - x
	case !noStop:
		return p.noStart + ln(1+x) - x
	}
	return p.neither + ln(1+x) - x
}
