package repair

import (
	"cmp"

	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/organism"
)

// A Learner tells noisy sequence from clean, and learns to read it. It keeps what it compiles, and serves one goroutine.
type Learner struct {
	library  *library.Library
	screener *orf.Screener // gives the genetic code
	stated   bool          // that code is known to be the input's
	probes   [orf.GCBins]*model
	panel    map[int]*tables
}

// NewLearner takes the NCBI genetic code of the input, or 0 if that is not known.
func NewLearner(lib *library.Library, table int) *Learner {
	return &Learner{library: lib, screener: orf.NewScreener(lib.Tables, orf.BuiltinRules, cmp.Or(table, orf.StandardTable)), stated: table != 0, panel: map[int]*tables{}}
}

// probeFor returns the model of all organisms of a GC content, with few indels. It is
// lenient with stop codons, so that one that the organism reads through is not taken for two indels.
func (l *Learner) probeFor(gc float32) *model {
	bin := orf.GCBin(gc)
	if l.probes[bin] == nil {
		t := newTables(l.screener, organism.SeedAt(l.library.Tables, bin), 0)
		l.probes[bin] = newModel(t, usualErrors(probeRate), usualThrough(l.screener.Code, generousRate))
	}
	return l.probes[bin]
}

// nearest returns a blend of the organisms of the panel that best explain some codons.
func (l *Learner) nearest(usage *[64]float32) *organism.Organism {
	var blend organism.Blend
	for _, p := range l.library.Shortlist(nil, usage) {
		blend = append(blend, organism.BlendPart{Scorer: &organism.Scorer{Organism: &l.library.Panel[p.Index]}, Share: p.Share})
	}
	return blend.Merge()
}

// nearestOne is nearest with one organism, which can be compiled once for many records.
func (l *Learner) nearestOne(usage *[64]float32) *tables {
	index := l.library.Shortlist(nil, usage)[0].Index
	if l.panel[index] == nil {
		l.panel[index] = newTables(l.screener, &l.library.Panel[index], 0)
	}
	return l.panel[index]
}
