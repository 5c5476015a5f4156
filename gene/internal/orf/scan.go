package orf

import (
	"math/bits"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
)

// inFrame has, for each remainder of position/3, the bits of a word that share it, when bit 0 has remainder 0.
var inFrame = [3]uint64{frame0, frame1, frame2}

const frame0, frame1, frame2 = 0x9249249249249249, 0x2492492492492492, 0x4924924924924924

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

// nextInFrame returns the first marked position in frame from a position on, or any position from limit on if there is none before it.
func nextInFrame(mask []uint64, position, limit int32) int32 {
	allowed := ^uint64(0) << (position & 63)
	for word := position >> 6; word<<6 < limit; word++ {
		if found := frameBits(mask, word, position) & allowed; found != 0 {
			return word<<6 + int32(bits.TrailingZeros64(found))
		}
		allowed = ^uint64(0)
	}
	return limit
}

// scan appends the hits of the orfs whose stops lie in a range of one strand, by
// stop and then from the shortest to the longest.
func (sc *Screener) scan(hits []hit, s *Stretch, which int, from, to int32) []hit {
	strand := &s.Strands[which]
	var room [64]uint64
	for first, last := from>>6, (to+63)>>6; first < last; first += int32(len(room)) {
		ends := room[:min(int32(len(room)), last-first)]
		strand.markGeneEnds(ends, first)
		for i, rest := range ends {
			for ; rest != 0; rest &= rest - 1 {
				hits = sc.scoreFrame(hits, s, which, (first+int32(i))<<6+int32(bits.TrailingZeros64(rest)), false)
			}
		}
	}
	if to == s.Length() && s.Open[1-which] {
		for stop := to - 2; stop <= to; stop++ {
			hits = sc.scoreFrame(hits, s, which, stop, true)
		}
	}
	return hits
}

// markGeneEnds marks, from a word of the masks on, the stops that have a start at least LeastGeneBases
// upstream in their open frame. It marks the first stop of each frame too, whose gene may begin further left.
func (s *Strand) markGeneEnds(ends []uint64, first int32) {
	const reach = LeastGeneBases - 3 // from a start to its stop
	var last, last1, last2, last4, last8, last16, lastStarts, earlierStarts uint64
	var open0, open1, open2 uint64 // by frame: such a start has been seen since the last stop
	for word := max(0, first-2); word < first+int32(len(ends)); word++ {
		// Each step doubles the codons after a stop that are blocked, up to reach.
		stops := s.stops[word]
		one := stops<<3 | last>>61
		two := one | one<<3 | last1>>61
		four := two | two<<6 | last2>>58
		eight := four | four<<12 | last4>>52
		sixteen := eight | eight<<24 | last8>>40
		blocked := sixteen | sixteen<<(reach-48) | last16>>(64-(reach-48))
		reached := (lastStarts<<(reach-64) | earlierStarts>>(128-reach)) &^ blocked
		last, last1, last2, last4, last8, last16, lastStarts, earlierStarts = stops, one, two, four, eight, sixteen, s.starts[word], lastStarts
		if word < first {
			continue
		} else if word == first {
			open0, open1, open2 = 1, 1, 1
		}

		// The carry of an addition runs from each such place to the next stop in its frame.
		sum0, carry0 := bits.Add64(^(stops & frame0), reached&frame0, open0)
		sum1, carry1 := bits.Add64(^(stops & frame1), reached&frame1, open1)
		sum2, carry2 := bits.Add64(^(stops & frame2), reached&frame2, open2)
		open0, open1, open2 = carry1, carry2, carry0
		ends[word-first] = stops & (sum0&frame0 | sum1&frame1 | sum2&frame2 | reached)
	}
}

// scoreFrame appends the promising candidates in the open frame that ends at stop.
func (sc *Screener) scoreFrame(hits []hit, s *Stretch, which int, stop int32, noStop bool) []hit {
	strand := &s.Strands[which]
	begin := strand.FrameBegin(stop)
	end, shortest := stop+3, sc.ShortestGene
	if noStop {
		end, shortest = stop, sc.ShortestPartial
	}
	noStart := s.Open[which] && begin < 3 && end-begin >= sc.ShortestPartial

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
				hits = append(hits, hit{})
				hits[len(hits)-1].at = word<<6 + int32(bit) // in place, as copying a struct just written stalls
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
		repeats = repeatedBlocks(table, s, which, longest, stop)
	}
	repetitive := len(repeats) > 0
	var generic, peptide int
	scored, best := stop, sc.Pruning.ScreenFloor
	for i := range found {
		h := &found[i]
		g, p := kernel.SumPairsTwice(&table.Coding, &table.Peptide, strand.Between(h.at, scored))
		for ; len(repeats) > 0 && repeats[0] >= h.at; repeats = repeats[1:] {
			g += max(0, int(sc.RepeatCredit*ScoreScale*repeatBlock/3)-kernel.SumPairs(&table.Coding, strand.Between(repeats[0], repeats[0]+repeatBlock)))
		}
		generic, peptide, scored = generic+g, peptide+p, h.at+1
		h.generic, h.peptide = float32(generic)*(1.0/ScoreScale), float32(peptide)*(1.0/ScoreScale)
		codons := float32(stop-h.at) * (1.0 / 3)
		weight := sc.Weights.Coding*num.Larger(h.generic, h.peptide-screenPeptideCost) + background.NoStop*codons + sc.lengthWeight(stop-h.at, h.noStart, noStop)
		if !h.noStart {
			weight += background.startCodon[sc.Code.KindOf(strand.At(h.at))]
		}
		if !noStop {
			weight += background.stop
		}
		h.weight, best = weight, num.Larger(best, weight)
	}

	floor, kept := num.Larger(sc.Pruning.ScreenFloor, best-sc.Pruning.StartMargin), first
	for i := range found {
		if found[i].weight > floor {
			h := &hits[kept]
			if kept != first+i {
				*h = found[i]
			}
			h.stop, h.bin, h.noStop, h.repetitive = stop, bin, noStop, repetitive
			kept++
		}
	}
	return hits[:kept]
}

// OpenAround returns the open part of a position's frame on each side of it, within a range.
func (s *Strand) OpenAround(position, from, to int32) (begin, end int32) {
	begin, end = position, position
	if from < position {
		begin = max(s.FrameBegin(position), position-(position-from)/3*3)
	}
	if position < to {
		end += (min(to, nextInFrame(s.stops, position, to)) - position) / 3 * 3
	}
	return begin, end
}
