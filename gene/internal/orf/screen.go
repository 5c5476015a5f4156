package orf

import (
	"math/bits"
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
}

// NewScreener panics on a genetic code that codon.Table refuses.
func NewScreener(tables *GCTables, rules *Rules, table int) *Screener {
	code := rules.Code(table)
	sc := &Screener{Rules: rules, Tables: tables, Code: code, length: NewLengthPrior(TypicalCodons, &rules.Weights)}
	for bin := range tables {
		sc.Backgrounds[bin] = NewBackground(&tables[bin].Noncoding, code)
	}
	return sc
}

// A hit is a candidate with its weight before any organism's tables are applied.
type hit struct {
	at, stop         int32
	generic, peptide float32
	weight           float32
	bin, kind        uint8
	noStart, noStop  bool
}

var screenBuffers parallel.Pool[struct {
	hits  []hit
	rough roughParser
}]

// Screen does nothing if it would repeat the last screening.
func (sc *Screener) Screen(t parallel.Threads, s *Stretch) {
	const chunk = 1 << 17 // a multiple of 64
	if by := s.ScreenedBy; by != nil && by.Tables == sc.Tables && by.Rules == sc.Rules && by.Code.Stops == sc.Code.Stops && by.Code.starts == sc.Code.starts {
		return
	}
	s.ScreenedBy = sc
	s.Encode(t, sc.Code)
	w, n := screenBuffers.Get(), len(s.Bases)
	defer screenBuffers.Put(w)
	var hits [2][]hit
	if n <= chunk {
		w.hits = sc.scan(w.hits[:0], s, 0, 0, s.Length())
		onFirst := len(w.hits)
		w.hits = sc.scan(w.hits, s, 1, 0, s.Length())
		hits = [2][]hit{w.hits[:onFirst], w.hits[onFirst:]}
	} else {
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
	}
	w.rough.prune(t, s, hits, sc.Rules)
}

// inFrame has, for each remainder of position/3, the bits of a word that share it, when bit 0 has remainder 0.
var inFrame = [3]uint64{0x9249249249249249, 0x2492492492492492, 0x4924924924924924}

// frameBits returns the bits of one word of a mask that are in frame with a position.
func frameBits(mask []uint64, word, position int32) uint64 {
	return mask[word] & inFrame[(uint32(position)+2*uint32(word))%3]
}

// previousInFrame returns the last marked position before another, in its frame, or its frame's first position less 3.
func previousInFrame(mask []uint64, position int32) int32 {
	below := uint64(1)<<(position&63) - 1
	for word := min(position>>6, int32(len(mask)-1)); word >= 0; word-- {
		if word < position>>6 {
			below = ^uint64(0)
		}
		if found := frameBits(mask, word, position) & below; found != 0 {
			return word<<6 + int32(bits.Len64(found)) - 1
		}
	}
	return position%3 - 3
}

// scan appends the hits of the orfs whose stops lie in a range of one strand, by
// stop and then from the shortest to the longest.
func (sc *Screener) scan(hits []hit, s *Stretch, which int, from, to int32) []hit {
	strand := &s.Strands[which]
	var previous [3]int32
	for position := from; position < from+3; position++ {
		previous[position%3] = previousInFrame(strand.stops, position)
	}
	for word := from >> 6; word<<6 < to; word++ {
		for rest := strand.stops[word]; rest != 0; rest &= rest - 1 {
			stop := word<<6 + int32(bits.TrailingZeros64(rest))
			frame := uint32(stop) % 3
			begin := previous[frame] + 3
			previous[frame] = stop
			if stop+3-begin >= sc.ShortestGene || begin < 3 {
				hits = sc.scoreFrame(hits, strand, begin, stop, begin < 3 && s.Open[which], false)
			}
		}
	}
	if to == s.Length() && s.Open[1-which] {
		for stop := to - 2; stop <= to; stop++ {
			begin := previous[stop%3] + 3
			hits = sc.scoreFrame(hits, strand, begin, stop, begin < 3 && s.Open[which], true)
		}
	}
	return hits
}

// scoreFrame appends the promising candidates in the open frame from begin to stop.
func (sc *Screener) scoreFrame(hits []hit, strand *Strand, begin, stop int32, noStart, noStop bool) []hit {
	end, shortest := stop+3, sc.ShortestGene
	if noStop {
		end, shortest = stop, sc.ShortestPartial
	}
	noStart = noStart && end-begin >= sc.ShortestPartial

	first := len(hits)
	if latest := end - shortest; latest >= begin {
		allowed := ^uint64(0) >> (63 - latest&63)
		for word := latest >> 6; word >= begin>>6; word-- {
			if word == begin>>6 {
				allowed &^= 1<<(begin&63) - 1
			}
			for rest := frameBits(strand.starts, word, stop) & allowed; rest != 0; {
				bit := bits.Len64(rest) - 1
				rest &^= 1 << (bit & 63)
				hits = append(hits, hit{at: word<<6 + int32(bit)})
			}
			allowed = ^uint64(0)
		}
	}
	if noStart {
		hits = append(hits, hit{at: begin, noStart: true})
	}
	found := hits[first:]
	if len(found) == 0 {
		return hits
	}

	bin := GCBin(strand.GC(found[len(found)-1].at, stop))
	table, background := &sc.Tables[bin], &sc.Backgrounds[bin]
	var generic, peptide int
	scored, best := stop, sc.Pruning.ScreenFloor
	for i := range found {
		h := &found[i]
		g, p := table.score(strand.Between(h.at, scored))
		generic, peptide, scored = generic+g, peptide+p, h.at+1
		h.generic, h.peptide = float32(generic)*(1.0/ScoreScale), float32(peptide)*(1.0/ScoreScale)
		codons := float32(stop-h.at) * (1.0 / 3)
		h.weight = sc.Weights.Coding*num.Larger(h.generic, h.peptide-screenPeptideCost) + background.NoStop*codons + sc.length.Weight(codons, h.noStart, noStop)
		if !h.noStart {
			h.kind = sc.Code.startKind[strand.At(h.at)%64]
			h.weight += background.startCodon[h.kind]
		}
		if !noStop {
			h.weight += background.stop
		}
		best = num.Larger(best, h.weight)
	}

	floor, kept := num.Larger(sc.Pruning.ScreenFloor, best-sc.Pruning.StartMargin), first
	for _, h := range found {
		if h.weight > floor {
			h.stop, h.bin, h.noStop = stop, bin, noStop
			hits[kept] = h
			kept++
		}
	}
	return hits[:kept]
}
