// Package recode chooses the genetic code.
package recode

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// A recoding is a genetic code that reads through one of the standard stop codons.
type recoding struct {
	table int
	stop  uint8
}

var recodings = [...]recoding{{4, orf.TGA}, {15, orf.TAG}}

// A Chooser judges the genetic code of stretches. It keeps a screener for each code, and serves one goroutine.
type Chooser struct {
	gc        *orf.GCTables
	rules     *orf.Rules
	Stated    int // NCBI genetic code; 0 chooses
	Threads   parallel.Threads
	screeners map[int]*orf.Screener
	trial     orf.Stretch
}

// NewChooser obeys a stated table, unless that is 0.
func NewChooser(tables *orf.GCTables, rules *orf.Rules, stated int, t parallel.Threads) *Chooser {
	return &Chooser{gc: tables, rules: rules, Stated: stated, Threads: t, screeners: map[int]*orf.Screener{}}
}

// Screener returns the one for a genetic code.
func (ch *Chooser) Screener(table int) *orf.Screener {
	sc := ch.screeners[table]
	if sc == nil {
		sc = orf.NewScreener(ch.gc, ch.rules, table)
		ch.screeners[table] = sc
	}
	return sc
}

// Choose returns the stated table, or the one under which the stretches hold the most gene.
func (ch *Chooser) Choose(stretches []orf.Placed) int {
	if ch.Stated != 0 {
		return ch.Stated
	}
	ch.Screener(orf.StandardTable).ScreenAll(ch.Threads, stretches)
	table, best := orf.StandardTable, float32(recodingCost)
	for _, r := range recodings {
		if gain := ch.favours(stretches, r); gain > best {
			table, best = r.table, gain
		}
	}
	if table == 4 {
		ch.Screener(table).ScreenAll(ch.Threads, stretches)
		if glycineOdds(stretches) > 0 {
			return 25
		}
	}
	return table
}

// favours returns the evidence for a recoding, or 0 without trying it if there is no sign of one.
// The stretches must be screened by the standard code.
func (ch *Chooser) favours(stretches []orf.Placed, r recoding) float32 {
	bases := 0
	for _, s := range stretches {
		bases += len(s.Bases)
	}
	runOn, genes := ch.runOn(stretches, r.stop)
	if runOn < leastRunOn+runOnPerBase*float32(bases) {
		return 0
	}
	other := orf.TAG + orf.TGA - r.stop
	decay, controls := ch.runOn(stretches, orf.TAA)
	if afterOther, _ := ch.runOn(stretches, other); runOn < runOnDominance*num.Larger(decay, afterOther) {
		return 0
	}
	gain := ch.recodingGain(stretches, r)
	if s := stretches[0]; bases > phageBases || s.Strands[0].GC(0, s.Length()) > recodedPhageGC {
		return gain - decayPerBase*float32(min(bases, recodingBases))
	}
	// Some phages read through the stop in only a part of their genes, and lose under
	// either code. Many run-ons decide then, beyond those that decay leaves after TAA too.
	excess := (runOn - genes*decay/(controls+1)) * num.Smaller(1, float32(recodingBases)/float32(bases))
	return gain + num.Larger(0, excess-chanceRunOn)
}

// runOn sums the log-odds of the coding sequence that goes on after the genes
// that end in one stop codon, and counts those genes.
func (ch *Chooser) runOn(stretches []orf.Placed, stop uint8) (total, genes float32) {
	const furthest = 3 * 80
	sc := ch.Screener(orf.StandardTable)
	otherStops := sc.Code.Stops &^ (1 << stop)
	for _, s := range stretches {
		for i := range s.ORFs {
			o := &s.ORFs[i]
			strand := &s.Strands[o.Strand]
			if o.Open || o.RoughMargin < -orf.PlausibleMargin || strand.At(o.Stop) != stop {
				continue
			}
			end, limit := o.Stop+3, min(o.Stop+furthest, s.Length()-2)
			for end < limit && !otherStops.Has(strand.At(end)) {
				end += 3
			}
			score := float32(orf.ScoreCodons(&sc.Tables[o.Bin].Coding, strand.Between(o.Stop, end))) / orf.ScoreScale
			total += num.Larger(0, sc.Weights.Coding*score+sc.Backgrounds[o.Bin].NoStop*float32(end-o.Stop)/3)
			genes++
		}
	}
	return total, genes
}

// recodingGain is the log-odds of a recoding against the standard code, by which the stretches must be screened.
func (ch *Chooser) recodingGain(stretches []orf.Placed, r recoding) (gain float32) {
	budget := recodingBases
	for _, s := range stretches {
		if budget < orf.LeastStretchBases {
			break
		}
		trial := &ch.trial
		trial.Bases, trial.Flipped, trial.Open, trial.ScreenedBy = s.Bases, s.Flipped, s.Open, nil
		standard := s.Support
		if len(s.Bases) > budget {
			if trial.Bases = s.Bases[:budget]; s.Flipped {
				trial.Bases = s.Bases[len(s.Bases)-budget:]
			}
			ch.Screener(orf.StandardTable).Screen(ch.Threads, trial)
			standard = trial.Support
		}
		ch.Screener(r.table).Screen(ch.Threads, trial)
		gain += trial.Support - standard
		budget -= len(trial.Bases)
	}
	return gain
}

// glycineOdds is the log-odds that TGA is glycine and not tryptophan, from which
// reading gives the proteins the more usual amounts of the two.
func glycineOdds(stretches []orf.Placed) float32 {
	var usage [64]float32
	for _, s := range stretches {
		s.CountCodons(&usage, ShortlistEnough)
	}
	codons, glycines := num.Sum(usage[:])+1, num.Sum(usage[orf.GGA:orf.GGA+4])
	surprise := func(count, share, deviation float32) float32 {
		expected := share * codons
		excess := num.Ln((count + 1) / (expected + 1))
		return excess * excess / (2 * (deviation*deviation + 1/(expected+1)))
	}
	usualGlycine := glycineAtNoGC + glycinePerGC*orf.GCOf(&usage)
	asTryptophan := surprise(usage[orf.TGG]+usage[orf.TGA], usualTryptophan, tryptophanDeviation) + surprise(glycines, usualGlycine, glycineDeviation)
	asGlycine := surprise(usage[orf.TGG], usualTryptophan, tryptophanDeviation) + surprise(glycines+usage[orf.TGA], usualGlycine, glycineDeviation)
	return asTryptophan - asGlycine - glycineCost
}

// MixesCodes reports whether sizeable parts of the input each insist on a different stop codon.
func (ch *Chooser) MixesCodes(stretches []orf.Placed) bool {
	ch.Screener(orf.StandardTable).ScreenAll(ch.Threads, stretches)
	for _, r := range recodings {
		var total, recoded, standard float32
		var unsuspected []int
		for i, s := range stretches {
			total += float32(len(s.Bases))
			if ch.favours(stretches[i:i+1], r) > recodingCost {
				recoded += float32(len(s.Bases))
			} else {
				unsuspected = append(unsuspected, i)
			}
		}
		if recoded <= minorityShare*total {
			continue
		}
		for _, i := range unsuspected {
			if ch.recodingGain(stretches[i:i+1], r) < -recodingCost {
				standard += float32(len(stretches[i].Bases))
			}
		}
		if standard > minorityShare*total {
			return true
		}
	}
	return false
}
