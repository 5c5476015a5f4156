package orf

import (
	"math/bits"

	"genewren/gene/internal/num"
)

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
	var ends geneEnds
	for word := max(0, from>>6-2); word < from>>6; word++ {
		ends.next(strand, word)
	}
	ends.open = [3]uint64{1, 1, 1} // a gene may come in from the left
	for word := from >> 6; word<<6 < to; word++ {
		for rest := ends.next(strand, word); rest != 0; rest &= rest - 1 {
			hits = sc.scoreFrame(hits, strand, word<<6+int32(bits.TrailingZeros64(rest)), s.Open[which], false)
		}
	}
	if to == s.Length() && s.Open[1-which] {
		for stop := to - 2; stop <= to; stop++ {
			hits = sc.scoreFrame(hits, strand, stop, s.Open[which], true)
		}
	}
	return hits
}

// geneEnds finds, 64 positions at a time, the stops that have a start at least LeastGeneBases upstream in their open frame.
type geneEnds struct {
	starts [2]uint64 // the last two words
	smears [6]uint64 // the last word of each step
	open   [3]uint64 // by frame: such a start has been seen since the last stop
}

func (g *geneEnds) next(strand *Strand, word int32) (found uint64) {
	const reach = LeastGeneBases - 3 // from a start to its stop
	stops := strand.stops[word]
	// Each step doubles the codons after a stop that are marked, up to reach.
	one := stops<<3 | g.smears[0]>>61
	two := one | one<<3 | g.smears[1]>>61
	four := two | two<<6 | g.smears[2]>>58
	eight := four | four<<12 | g.smears[3]>>52
	sixteen := eight | eight<<24 | g.smears[4]>>40
	blocked := sixteen | sixteen<<(reach-48) | g.smears[5]>>(64-(reach-48))
	reached := (g.starts[0]<<(reach-64) | g.starts[1]>>(128-reach)) &^ blocked
	g.smears, g.starts = [6]uint64{stops, one, two, four, eight, sixteen}, [2]uint64{strand.starts[word], g.starts[0]}

	// The carry of an addition runs from each such place to the next stop in its frame.
	var sums, open [3]uint64
	for i, frame := range inFrame {
		sums[i], open[(i+2)%3] = bits.Add64(^(stops & frame), reached&frame, g.open[i])
	}
	g.open = open
	return stops & (sums[0]&inFrame[0] | sums[1]&inFrame[1] | sums[2]&inFrame[2] | reached)
}

// scoreFrame appends the promising candidates in the open frame that ends at stop. If open, it may run off the strand's 5' end.
func (sc *Screener) scoreFrame(hits []hit, strand *Strand, stop int32, open, noStop bool) []hit {
	begin := previousInFrame(strand.stops, stop) + 3
	end, shortest := stop+3, sc.ShortestGene
	if noStop {
		end, shortest = stop, sc.ShortestPartial
	}
	noStart := open && begin < 3 && end-begin >= sc.ShortestPartial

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
	var repeats []int32
	if longest := found[len(found)-1].at; stop-longest >= leastRepetitive && sc.RepeatCredit > 0 {
		repeats = repeatedBlocks(table, strand, longest, stop)
	}
	repetitive := len(repeats) > 0
	var generic, peptide int
	scored, best := stop, sc.Pruning.ScreenFloor
	for i := range found {
		h := &found[i]
		g, p := table.score(strand.Between(h.at, scored))
		for ; len(repeats) > 0 && repeats[0] >= h.at; repeats = repeats[1:] {
			g += max(0, int(sc.RepeatCredit*ScoreScale*repeatBlock/3)-ScoreCodons(&table.Coding, strand.Between(repeats[0], repeats[0]+repeatBlock)))
		}
		generic, peptide, scored = generic+g, peptide+p, h.at+1
		h.generic, h.peptide = float32(generic)*(1.0/ScoreScale), float32(peptide)*(1.0/ScoreScale)
		codons := float32(stop-h.at) * (1.0 / 3)
		h.weight = sc.Weights.Coding*num.Larger(h.generic, h.peptide-screenPeptideCost) + background.NoStop*codons + sc.length.Weight(codons, h.noStart, noStop)
		if !h.noStart {
			h.weight += background.startCodon[sc.Code.startKind[strand.At(h.at)%64]]
		}
		if !noStop {
			h.weight += background.stop
		}
		best = num.Larger(best, h.weight)
	}

	floor, kept := num.Larger(sc.Pruning.ScreenFloor, best-sc.Pruning.StartMargin), first
	for _, h := range found {
		if h.weight > floor {
			h.stop, h.bin, h.noStop, h.repetitive = stop, bin, noStop, repetitive
			hits[kept] = h
			kept++
		}
	}
	return hits[:kept]
}
