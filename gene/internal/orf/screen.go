package orf

import (
	"slices"

	"genewren/gene/internal/num"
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
	lengths     [4][128]float32 // its weights for short genes, by the ends that they lack and their codons
}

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

func (sc *Screener) lengthWeight(bases int32, noStart, noStop bool) float32 {
	codons := uint32(bases) / 3
	if codons >= uint32(len(sc.lengths[0])) {
		return sc.length.Weight(float32(codons), noStart, noStop)
	}
	ends := 0
	if noStart {
		ends = 1
	}
	if noStop {
		ends |= 2
	}
	return sc.lengths[ends][codons]
}

// A hit is a candidate with its weight before any organism's tables are applied.
type hit struct {
	at, stop         int32
	generic, peptide float32
	weight           float32
	bin              uint8
	noStart, noStop  bool
	repetitive       bool
}

var screenBuffers parallel.Pool[struct {
	hits  []hit
	rough roughParser
}]

// keptBases is the longest stretch whose buffers are kept for the next. Those of a chromosome serve later stages better.
const keptBases = 1 << 20

// Screen does nothing if it would repeat the last screening.
func (sc *Screener) Screen(t parallel.Threads, s *Stretch) {
	if by := s.ScreenedBy; by != nil && by.Tables == sc.Tables && by.Rules == sc.Rules && by.Code.Stops == sc.Code.Stops && by.Code.starts == sc.Code.starts {
		return
	}
	s.ScreenedBy = sc
	s.Encode(t, sc.Code)
	w, n := screenBuffers.Get(), len(s.Bases)
	if n <= keptBases {
		defer screenBuffers.Put(w)
	}
	var hits [2][]hit
	if n <= chunk || t < 2 {
		w.hits = sc.scan(w.hits[:0], s, 0, 0, int32(min(n, chunk)))
		if n > chunk {
			// The first chunk tells how long the list will be, so that it seldom moves again.
			first := w.hits
			w.hits = num.Resize(first, 2*len(first)*(n/chunk+1)*9/8)[:len(first)]
			copy(w.hits, first)
			w.hits = sc.scan(w.hits, s, 0, chunk, s.Length())
		}
		onFirst := len(w.hits)
		w.hits = sc.scan(w.hits, s, 1, 0, s.Length())
		hits = [2][]hit{w.hits[:onFirst], w.hits[onFirst:]}
	} else {
		hits = sc.scanInChunks(t, s)
	}
	w.rough.prune(t, s, hits, sc.Rules)
}

const chunk = 1 << 17 // bases of a job; a multiple of 64

func (sc *Screener) scanInChunks(t parallel.Threads, s *Stretch) (hits [2][]hit) {
	n := len(s.Bases)
	chunks := (n + chunk - 1) / chunk
	parts := make([][]hit, 2*chunks)
	t.Each(len(parts), func(_ parallel.Threads, i int) {
		from := i % chunks * chunk
		own := screenBuffers.Get()
		defer screenBuffers.Put(own)
		own.hits = sc.scan(own.hits[:0], s, i/chunks, int32(from), int32(min(n, from+chunk)))
		parts[i] = slices.Clone(own.hits)
	})
	t.Each(2, func(_ parallel.Threads, strand int) { hits[strand] = slices.Concat(parts[strand*chunks:][:chunks]...) })
	return hits
}
