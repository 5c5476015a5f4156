package gene

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"genewren/gene/internal/kernel"
)

// A screener finds the candidates of a stretch that are worth scoring in full. It
// uses the GC tables alone, so its work stands for every organism.
type screener struct {
	tables      *gcTables
	weights     weights
	code        *geneticCode
	backgrounds [gcBins]background
	length      lengthPrior
	seeds       [gcBins]atomic.Pointer[kernel.Motifs]
}

func newScreener(tables *gcTables, w weights, code *geneticCode) *screener {
	sc := &screener{tables: tables, weights: w, code: code, length: newLengthPrior(typicalCodons, &w)}
	for bin := range tables {
		sc.backgrounds[bin] = newBackground(&tables[bin].Noncoding, code)
	}
	return sc
}

// seedMotifs returns the untrained motifs, against the noncoding bases of one GC bin.
func (sc *screener) seedMotifs(bin uint8) *kernel.Motifs {
	if sc.seeds[bin].Load() == nil {
		odds, mechanisms := new(signalOdds), seedMechanisms(&sc.tables[bin].Noncoding)
		odds.compile(&mechanisms, &sc.tables[bin].Noncoding)
		sc.seeds[bin].Store(&odds.motifs)
	}
	return sc.seeds[bin].Load()
}

// A hit is a candidate with its weight before any organism's tables are applied.
type hit struct {
	at, stop         int32
	generic, peptide float32
	weight           float32
	bin              uint8
	noStart, noStop  bool
}

// screen does nothing if it would repeat the last screening.
func (sc *screener) screen(c crew, s *stretch) {
	const chunk = 1 << 17 // a multiple of 64
	if by := s.screenedBy; by != nil && by.tables == sc.tables && by.weights == sc.weights && by.code.stops == sc.code.stops && by.code.starts == sc.code.starts {
		return
	}
	s.screenedBy = sc
	s.encode(c, sc.code)
	w, n := c[0], len(s.bases)
	var hits [2][]hit
	if n <= chunk {
		w.hits = sc.scan(w.hits[:0], s, 0, 0, s.length())
		onFirst := len(w.hits)
		w.hits = sc.scan(w.hits, s, 1, 0, s.length())
		hits = [2][]hit{w.hits[:onFirst], w.hits[onFirst:]}
	} else {
		chunks := (n + chunk - 1) / chunk
		parts := make([][]hit, 2*chunks)
		c.each(len(parts), func(c crew, i int) {
			from := i % chunks * chunk
			c[0].hits = sc.scan(c[0].hits[:0], s, i/chunks, int32(from), int32(min(n, from+chunk)))
			parts[i] = slices.Clone(c[0].hits)
		})
		c.each(2, func(_ crew, strand int) { hits[strand] = slices.Concat(parts[strand*chunks:][:chunks]...) })
	}
	w.rough.prune(c, s, hits)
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
func (sc *screener) scan(hits []hit, s *stretch, which int, from, to int32) []hit {
	strand := &s.strands[which]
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
			if stop+3-begin >= minGeneBases || begin < 3 {
				hits = sc.scoreFrame(hits, strand, begin, stop, begin < 3 && s.open[which], false)
			}
		}
	}
	if to == s.length() && s.open[1-which] {
		for stop := to - 2; stop <= to; stop++ {
			begin := previous[stop%3] + 3
			hits = sc.scoreFrame(hits, strand, begin, stop, begin < 3 && s.open[which], true)
		}
	}
	return hits
}

// scoreFrame appends the promising candidates in the open frame from begin to stop.
func (sc *screener) scoreFrame(hits []hit, strand *strand, begin, stop int32, noStart, noStop bool) []hit {
	end, shortest := stop+3, int32(minGeneBases)
	if noStop {
		end, shortest = stop, minPartialBases
	}
	noStart = noStart && end-begin >= minPartialBases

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

	bin := gcBin(strand.gc(found[len(found)-1].at, stop))
	table, background := &sc.tables[bin], &sc.backgrounds[bin]
	var generic, peptide int
	scored, best := stop, float32(screenFloor)
	for i := range found {
		h := &found[i]
		g, p := table.score(strand.between(h.at, scored))
		generic, peptide, scored = generic+g, peptide+p, h.at+1
		h.generic, h.peptide = float32(generic)*(1.0/scoreScale), float32(peptide)*(1.0/scoreScale)
		codons := float32(stop-h.at) * (1.0 / 3)
		h.weight = sc.weights.Coding*larger(h.generic, h.peptide-screenPeptideCost) + background.noStop*codons + sc.length.weight(codons, h.noStart, noStop)
		if !h.noStart {
			h.weight += background.startCodon[startKind(strand.at(h.at))]
		}
		if !noStop {
			h.weight += background.stop
		}
		best = larger(best, h.weight)
	}

	floor, kept := larger(screenFloor, best-screenStartMargin), first
	for _, h := range found {
		if h.weight > floor {
			h.stop, h.bin, h.noStop = stop, bin, noStop
			hits[kept] = h
			kept++
		}
	}
	return hits[:kept]
}
