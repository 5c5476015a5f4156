package orf

import (
	"genewren/gene/internal/parallel"
)

// A Screener finds the candidates of a stretch that are worth scoring in full. It
// uses the GC tables alone, so its work stands for every organism.
type Screener struct {
	*Rules
	Tables      *GCTables
	Code        *Code
	Backgrounds [GCBins]Background
	length      LengthPrior
	lengths     [4][tabledCodons]float32 // its weights for most genes, by their codons and the ends that they lack: 1 for the start, 2 for the stop
}

const tabledCodons = 512

// NewScreener panics on a genetic code that codon.Table refuses.
func NewScreener(tables *GCTables, rules *Rules, table int) *Screener {
	code := rules.Code(table)
	sc := &Screener{Rules: rules, Tables: tables, Code: code, length: NewLengthPrior(TypicalCodons, &rules.Weights)}
	for bin := range tables {
		sc.Backgrounds[bin] = NewBackground(&tables[bin].Noncoding, code)
	}
	for ends := range sc.lengths {
		for codons := LeastStretchBases/3 - 1; codons < len(sc.lengths[ends]); codons++ {
			sc.lengths[ends][codons] = sc.length.Weight(float32(codons), ends&1 != 0, ends&2 != 0)
		}
	}
	return sc
}

// A screening is the buffers of one goroutine.
type screening struct {
	scanner
	rough roughParser
}

var idleScreenings parallel.Pool[screening]

// repeats reports whether a screener finds what another has found.
func (sc *Screener) repeats(other *Screener) bool {
	return other != nil && other.Tables == sc.Tables && other.Rules == sc.Rules && other.Code.Stops == sc.Code.Stops && other.Code.starts == sc.Code.starts
}

// Screen cuts a long stretch into pieces, and lists the candidates of each. It does nothing if it would repeat the last screening.
func (sc *Screener) Screen(t parallel.Threads, s *Stretch) {
	if !sc.repeats(s.ScreenedBy) {
		s.cut(sc.Code)
	}
	if s.pieces == nil {
		sc.screenPiece(s)
		return
	}
	t.Each(len(s.pieces), func(_ parallel.Threads, i int) { sc.screenPiece(&s.pieces[i]) })
	s.ScreenedBy = sc
	s.sumPieces()
}

func (sc *Screener) screenPiece(s *Stretch) {
	if sc.repeats(s.ScreenedBy) {
		return
	}
	s.ScreenedBy, s.code = sc, sc.Code
	s.Load()
	w := idleScreenings.Get()
	w.scan(sc, s)
	w.rough.prune(s, &w.found, sc.Rules)
	idleScreenings.Put(w)
	s.GC = s.Strands[0].GC(0, s.Length())
	s.Unload()
}

// ScreenRecord screens every stretch of a record.
func (sc *Screener) ScreenRecord(t parallel.Threads, l *Layout) {
	if len(l.Stretches) == 1 {
		sc.Screen(t, &l.Stretches[0])
		return
	}
	t.BySize(len(l.Stretches), func(i int) int { return len(l.Stretches[i].Bases) }, func(t parallel.Threads, i int) { sc.Screen(t, &l.Stretches[i]) })
}
