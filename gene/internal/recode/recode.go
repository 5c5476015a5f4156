// Package recode chooses the genetic code.
package recode

import (
	"slices"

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
	screeners [64]*orf.Screener // by NCBI number
	window    orf.Stretch
}

// NewChooser obeys a stated table, unless that is 0.
func NewChooser(tables *orf.GCTables, rules *orf.Rules, stated int, t parallel.Threads) *Chooser {
	return &Chooser{gc: tables, rules: rules, Stated: stated, Threads: t}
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

// A Choice is a genetic code with the probability that it is the right one.
type Choice struct {
	Table       int
	Probability float32
}

// Choose returns the stated table, or the likeliest for the stretches.
func (ch *Chooser) Choose(stretches []orf.Placed) Choice {
	if ch.Stated != 0 {
		return Choice{ch.Stated, 1}
	}
	standard := ch.Screener(orf.StandardTable)
	standard.ScreenAll(ch.Threads, stretches)
	odds, total := ch.odds(stretches, runOns(standard, stretches)), float32(1)
	choice := Choice{orf.StandardTable, 1}
	for i, r := range recodings {
		if total += odds[i]; odds[i] > choice.Probability {
			choice = Choice{r.table, odds[i]}
		}
	}
	choice.Probability /= total
	if choice.Table == 4 {
		ch.Screener(4).ScreenAll(ch.Threads, stretches)
		usage := usageOf(stretches)
		glycine := num.Sigmoid(glycineOdds(&usage))
		if choice.Probability *= max(glycine, 1-glycine); glycine > 0.5 {
			choice.Table = 25
		}
	}
	return choice
}

func usageOf(stretches []orf.Placed) (usage [64]float32) {
	for _, s := range stretches {
		s.CountCodons(&usage, ShortlistEnough)
	}
	return usage
}

// Dissents reports whether a record is under another genetic code than its assembly, which has a table and a codon usage.
func (ch *Chooser) Dissents(stretches []orf.Placed, table int, usage *[64]float32) bool {
	sc := ch.Screener(table)
	i := slices.IndexFunc(recodings[:], func(r recoding) bool { return !sc.Code.Stops.Has(r.stop) })
	if i < 0 {
		choice := ch.Choose(stretches)
		return choice.Table != table && choice.Probability >= leastDissent
	}
	// Under the recoding, its genes should be longer, and read through the stop about as often as the assembly's.
	r := recodings[i]
	t := ch.try(stretches, r)
	if lacking := num.Sum(t.usage[:])*usage[r.stop]/2 - t.usage[r.stop]; max(lacking, 0)-t.gain <= dissentCost {
		return false
	}
	return ch.Screener(ch.Choose(stretches).Table).Code.Stops.Has(r.stop)
}

// MixesCodes reports whether sizeable parts of the input each insist on a different stop codon.
func (ch *Chooser) MixesCodes(stretches []orf.Placed) bool {
	standard, after := ch.Screener(orf.StandardTable), make([][3]runOn, len(stretches))
	ch.Threads.BySize(len(stretches), func(i int) int { return len(stretches[i].Bases) }, func(t parallel.Threads, i int) {
		standard.Screen(t, stretches[i].Stretch)
		after[i] = runOns(standard, stretches[i:i+1])
	})
	var total float32
	var recoded [len(recodings)]float32
	var unsuspected [len(recodings)][]int
	for i, s := range stretches {
		total += float32(len(s.Bases))
		for j, odds := range ch.odds(stretches[i:i+1], after[i]) {
			if odds > 1 {
				recoded[j] += float32(len(s.Bases))
			} else {
				unsuspected[j] = append(unsuspected[j], i)
			}
		}
	}
	for j, r := range recodings {
		if recoded[j] <= minorityShare*total {
			continue
		}
		var insisting float32
		for _, i := range unsuspected[j] {
			if ch.try(stretches[i:i+1], r).gain < -recodingCost {
				insisting += float32(len(stretches[i].Bases))
			}
		}
		if insisting > minorityShare*total {
			return true
		}
	}
	return false
}
