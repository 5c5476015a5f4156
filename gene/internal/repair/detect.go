package repair

import (
	"genewren/feature"
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// WorthTesting reports whether the genes found in one record, unrepaired, are so short or few that it
// may be noisy, or the record so long that the test costs next to nothing.
func WorthTesting(genes []feature.Feature, bases int) bool {
	if bases < leastTestedBases || bases >= alwaysTestedBases {
		return bases >= alwaysTestedBases
	}
	var squares float64
	for i := range genes {
		squares += float64(genes[i].Length()) * float64(genes[i].Length())
	}
	return genesAreShort(squares, bases)
}

// PlainlyClean reports whether a small input holds such long reading frames that it needs no test. The
// test would be much of its time, whereas the screening is needed in any case.
func PlainlyClean(t parallel.Threads, stretches []orf.Placed, sc *orf.Screener) bool {
	bases := 0
	for _, s := range stretches {
		bases += min(len(s.Bases), s.Layout.Length)
	}
	if bases < leastGlancedBases || bases > mostGlancedBases {
		return false
	}
	sc.ScreenAll(t, stretches)
	var squares float64
	for _, whole := range stretches {
		for k := range whole.Pieces() {
			s := &whole.Pieces()[k]
			for i := range s.ORFs {
				if o := &s.ORFs[i]; o.RoughMargin > orf.InRoughParse && s.Owns(o) {
					length := float64(o.Stop - s.Starts[o.Best].At)
					squares += length * length
				}
			}
		}
	}
	return !genesAreShort(squares, bases)
}

// genesAreShort takes the sum of their squared lengths, and judges the mean over bases of the length of the gene around each.
func genesAreShort(squares float64, bases int) bool {
	n := float64(bases)
	return squares/n < shortGenes+shortGenesRise*n/(n+shortGenesHalfway) // long records vary less
}

// Detect returns a reader for the stretches, or nil if they are clean or hold no genes.
// In a finished genome a frameshift is biology, and must stay.
func (l *Learner) Detect(t parallel.Threads, stretches []orf.Placed) *Reader {
	windows := windowsOf(stretches, LeastLearnedBases, probeBases)
	// Plasmids and phages can be mostly decayed or overlapping genes, as whole genomes seldom are, so a small input must show more.
	least := num.Clamp(leastIndels/float32(basesOf(windows)+1), leastRate, leastSmallRate)
	rate, noisy := l.probe(windows, max(probeNoisy, least/probeShortfall))
	if !noisy {
		return nil
	}
	if r := l.learn(t, windowsOf(stretches, LeastLearnedBases, windowBases), rate, false); r.beyondDecay() >= least {
		return r
	}
	return nil
}

// Assume returns a reader for stretches whose rate of indels is known.
func (l *Learner) Assume(t parallel.Threads, stretches []orf.Placed, rate float64) *Reader {
	return l.learn(t, windowsOf(stretches, 0, windowBases), rate, true)
}

// probe is a sequential test on the indels that the GC tables expect at a low rate. It dismisses most
// finished genomes within 50 kb. For noisy windows it returns a rate for Baum-Welch to begin with.
func (l *Learner) probe(windows []window, noisyRate float32) (rate float64, noisy bool) {
	c := chains.Get()
	defer chains.Put(c)
	var seen errorCounts
	var evidence float32
	var logOdds float64
	var probed []window
	bases := 0
	for w := range scattered(windows) {
		c.load(w, l.screener.Code)
		if m := l.probeFor(c.gc()); !c.repetitive() && c.run(m) {
			var here errorCounts
			here.count(c, m)
			seen.add(&here)
			probed, logOdds = append(probed, w), logOdds+c.logOdds
			// Clear genes count most, so that clean ones outvote DNA without genes, such as a host's.
			clarity := num.Clamp(float32(c.logOdds)/float32(c.bases)/clearLogOdds, 0, 1)
			evidence += clarity * (here.indels()*num.Ln(noisyRate/probeClean) - here.bases()*(noisyRate-probeClean))
		}
		if bases += w.bases(); evidence < -probeMargin || evidence > probeSure || bases > mostProbedBases {
			break
		}
	}
	if evidence <= 0 {
		return 0, false
	}
	// At so low a rate the model finds only some of the indels, and in very noisy sequence only some of the genes.
	missed := max(1, usualCoding*float32(bases)/(seen.bases()+1))
	rate = min(float64(probeShortfall*seen.indels()/(seen.bases()+1)*missed*missed), highestRate/2)
	// Near the probe's own rate the count of indels tells more than the fit, and in one short record neither is enough alone.
	overNone := l.logOddsAt(c, probed, rate)
	overClean := overNone - logOdds
	// Only many errors make genes faint. With few, a faint trace is of DNA without genes, which a long probe adds up.
	if evidence < probeMargin && rate < faintRate && overNone < faintLogOdds*float64(bases) {
		return 0, false
	}
	return rate, overNone > leastGain && overClean > -float64(evidence)/2 && overClean+float64(evidence) > 2*leastGain
}

// logOddsAt returns the log-odds of genes with a rate of indels against no genes, by the GC tables.
func (l *Learner) logOddsAt(c *chain, windows []window, rate float64) (logOdds float64) {
	errors, through := usualErrors(rate), usualThrough(l.screener.Code, rate+generousRate)
	for _, w := range windows {
		if c.load(w, l.screener.Code); c.run(newModel(l.probeFor(c.gc()).tables, errors, through)) {
			logOdds += c.logOdds
		}
	}
	return logOdds
}

// beyondDecay returns the rate of the indels that pseudogenes do not explain. Those gain a stop
// codon for every few frameshifts, and sequencing errors one for forty.
func (r *Reader) beyondDecay() float32 { return float32(r.Total()) - decayPerStop*r.falseStops }
