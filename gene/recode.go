package gene

// A recoding is a genetic code that reads through one of the standard stop codons.
type recoding struct {
	table int
	stop  uint8
}

var recodings = [...]recoding{{4, tga}, {15, tag}}

const standardTable = 11

// chooseCode returns the stated table, or the one under which the stretches hold the most gene.
func (ch *chooser) chooseCode(stretches []placedStretch) int {
	if ch.options.Table != 0 {
		return ch.options.Table
	}
	if from := ch.options.Training.From; from != nil {
		return from.table
	}
	ch.screenAll(stretches, ch.screener(standardTable))
	table, best := standardTable, float32(recodingCost)
	for _, r := range recodings {
		if gain := ch.favours(stretches, r); gain > best {
			table, best = r.table, gain
		}
	}
	if table == 4 {
		ch.screenAll(stretches, ch.screener(table))
		if glycineOdds(stretches) > 0 {
			return 25
		}
	}
	return table
}

// favours returns the evidence for a recoding, or 0 without trying it if there is no sign of one.
// The stretches must be screened by the standard code.
func (ch *chooser) favours(stretches []placedStretch, r recoding) float32 {
	bases := 0
	for _, s := range stretches {
		bases += len(s.bases)
	}
	runOn, genes := ch.runOn(stretches, r.stop)
	if runOn < leastRunOn+runOnPerBase*float32(bases) {
		return 0
	}
	other := tag + tga - r.stop
	decay, controls := ch.runOn(stretches, taa)
	if afterOther, _ := ch.runOn(stretches, other); runOn < runOnDominance*larger(decay, afterOther) {
		return 0
	}
	gain := ch.recodingGain(stretches, r)
	if s := stretches[0]; bases > phageBases || s.strands[0].gc(0, s.length()) > recodedPhageGC {
		return gain - decayPerBase*float32(min(bases, recodingBases))
	}
	// Some phages read through the stop in only a part of their genes, and lose under
	// either code. Many run-ons decide then, beyond those that decay leaves after TAA too.
	excess := (runOn - genes*decay/(controls+1)) * smaller(1, float32(recodingBases)/float32(bases))
	return gain + larger(0, excess-chanceRunOn)
}

// runOn sums the log-odds of the coding sequence that goes on after the genes
// that end in one stop codon, and counts those genes.
func (ch *chooser) runOn(stretches []placedStretch, stop uint8) (total, genes float32) {
	const furthest = 3 * 80
	sc := ch.screener(standardTable)
	otherStops := sc.code.stops &^ (1 << stop)
	for _, s := range stretches {
		for i := range s.orfs {
			o := &s.orfs[i]
			strand := &s.strands[o.strand]
			if o.open || o.roughMargin < -plausibleMargin || strand.at(o.stop) != stop {
				continue
			}
			end, limit := o.stop+3, min(o.stop+furthest, s.length()-2)
			for end < limit && !otherStops.has(strand.at(end)) {
				end += 3
			}
			score := float32(scoreCodons(&sc.tables[o.bin].Coding, strand.between(o.stop, end))) / scoreScale
			total += larger(0, codingPower*score+sc.backgrounds[o.bin].noStop*float32(end-o.stop)/3)
			genes++
		}
	}
	return total, genes
}

// recodingGain is the log-odds of a recoding against the standard code, by which the stretches must be screened.
func (ch *chooser) recodingGain(stretches []placedStretch, r recoding) (gain float32) {
	budget := recodingBases
	for _, s := range stretches {
		if budget < minPartialBases {
			break
		}
		trial := &ch.trial
		trial.bases, trial.flipped, trial.open, trial.screenedBy = s.bases, s.flipped, s.open, nil
		standard := s.support
		if len(s.bases) > budget {
			if trial.bases = s.bases[:budget]; s.flipped {
				trial.bases = s.bases[len(s.bases)-budget:]
			}
			ch.screener(standardTable).screen(ch.crew, trial)
			standard = trial.support
		}
		ch.screener(r.table).screen(ch.crew, trial)
		gain += trial.support - standard
		budget -= len(trial.bases)
	}
	return gain
}

// glycineOdds is the log-odds that TGA is glycine and not tryptophan, from which
// reading gives the proteins the more usual amounts of the two.
func glycineOdds(stretches []placedStretch) float32 {
	var usage [64]float32
	for _, s := range stretches {
		s.countCodons(&usage, shortlistEnough)
	}
	codons, glycines := sum(usage[:])+1, sum(usage[gga:gga+4])
	surprise := func(count, share, deviation float32) float32 {
		expected := share * codons
		excess := ln((count + 1) / (expected + 1))
		return excess * excess / (2 * (deviation*deviation + 1/(expected+1)))
	}
	usualGlycine := glycineAtNoGC + glycinePerGC*gcOf(&usage)
	asTryptophan := surprise(usage[tgg]+usage[tga], usualTryptophan, tryptophanDeviation) + surprise(glycines, usualGlycine, glycineDeviation)
	asGlycine := surprise(usage[tgg], usualTryptophan, tryptophanDeviation) + surprise(glycines+usage[tga], usualGlycine, glycineDeviation)
	return asTryptophan - asGlycine - glycineCost
}
