package orf

import (
	"math/bits"
	"slices"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
)

// Most frames are short, so a mispredicted branch costs as much as the work on
// a start. The loops here write every result, and count only those that they keep.

// A frame is an open reading frame that has candidates.
type frame struct {
	begin, stop        int32
	floor              float32 // that the weights of its hits must exceed
	bin                uint8
	noStop, repetitive bool
}

// A hit is a candidate with its weight before any organism's tables are applied.
type hit struct {
	at, frame        int32
	generic, peptide float32
	weight           float32
	noStart          bool
}

// candidates are those of one strand: the frames by their stops, and the hits by frame and then from the shortest to the longest.
type candidates struct {
	frames []frame
	hits   []hit
}

// A scanner lists the candidates of a loaded stretch.
type scanner struct {
	found [2]candidates

	stops, starts []int32
	sums          kernel.RunningSums
	peptideSums   kernel.RunningSums
}

func (w *scanner) scan(sc *Screener, s *Stretch) {
	for which := range w.found {
		found := &w.found[which]
		found.frames, found.hits = found.frames[:0], found.hits[:0]
		w.stops = s.Strands[which].appendGeneEnds(w.stops[:0])
		for _, stop := range w.stops {
			w.scoreFrame(sc, s, which, stop, false)
		}
		if s.Open[1-which] {
			for stop := s.Length() - 2; stop <= s.Length(); stop++ {
				w.scoreFrame(sc, s, which, stop, true)
			}
		}
	}
}

// geneReach is the distance from the start of the shortest gene to its stop.
const geneReach = LeastGeneBases - 3

// appendGeneEnds appends the stops that have a start at least geneReach upstream in their open frame.
// It appends the first stop of each frame too, whose gene may begin beyond the stretch.
func (s *Strand) appendGeneEnds(ends []int32) []int32 {
	const mostInWord = 3 // one in each frame
	n := len(ends)
	ends = slices.Grow(ends, mostInWord*len(s.stops))
	ends = ends[:cap(ends)]
	var last, last1, last2, last4, last8, last16, lastStarts, earlierStarts uint64
	open0, open1, open2 := uint64(1), uint64(1), uint64(1) // by frame: such a start has been seen since the last stop
	starts := s.starts[:len(s.stops)]
	for word, stops := range s.stops {
		// Each step doubles the codons after a stop that are blocked, up to geneReach.
		one := stops<<3 | last>>61
		two := one | one<<3 | last1>>61
		four := two | two<<6 | last2>>58
		eight := four | four<<12 | last4>>52
		sixteen := eight | eight<<24 | last8>>40
		blocked := sixteen | sixteen<<(geneReach-48) | last16>>(64-(geneReach-48))
		reached := (lastStarts<<(geneReach-64) | earlierStarts>>(128-geneReach)) &^ blocked
		last, last1, last2, last4, last8, last16, lastStarts, earlierStarts = stops, one, two, four, eight, sixteen, starts[word], lastStarts

		// The carry of an addition runs from each such place to the next stop in its frame.
		sum0, carry0 := bits.Add64(^(stops & frame0), reached&frame0, open0)
		sum1, carry1 := bits.Add64(^(stops & frame1), reached&frame1, open1)
		sum2, carry2 := bits.Add64(^(stops & frame2), reached&frame2, open2)
		open0, open1, open2 = carry1, carry2, carry0
		rest := stops & (sum0&frame0 | sum1&frame1 | sum2&frame2 | reached) &^ blocked

		room := (*[mostInWord]int32)(ends[n:])
		second := rest & (rest - 1)
		room[0], room[1] = int32(word<<6+bits.TrailingZeros64(rest)), int32(word<<6+bits.TrailingZeros64(second))
		n += int(num.Count(rest != 0) + num.Count(second != 0))
		if third := second & (second - 1); third != 0 {
			room[2], n = int32(word<<6+bits.TrailingZeros64(third)), n+1
		}
	}
	return ends[:n]
}

// listStarts fills w.starts with those up to latest in the open frame that runs up to a position, the
// last first, and returns where the frame begins. It leaves room for one more.
func (w *scanner) listStarts(s *Strand, position, latest int32) (begin int32) {
	const mostInWord = 22
	starts, n := w.starts[:cap(w.starts)], 0
	begin = (position + 3*LeastGeneBases) % 3
	allowed := uint64(1)<<(position&63) - 1
	for word := position >> 6; word >= 0; word-- {
		if n+mostInWord >= len(starts) {
			starts = slices.Grow(starts, n+2*mostInWord)
			starts = starts[:cap(starts)]
		}
		own := allowed & inFrame[(uint32(position)+2*uint32(word))%3]
		closed := uint(bits.Len64(s.stops[word] & own))
		rest := s.starts[word] & own & (^uint64(0) << closed) & (^uint64(0) >> uint(max(0, word<<6+63-latest)))
		for {
			room := (*[3]int32)(starts[n:])
			for i := range room {
				bit := bits.Len64(rest|1) - 1
				room[i], n = word<<6+int32(bit), n+int(num.Count(rest != 0))
				rest &^= 1 << (bit & 63)
			}
			if rest == 0 {
				break
			}
		}
		if closed > 0 {
			begin = word<<6 + int32(closed) + 2
			break
		}
		allowed = ^uint64(0)
	}
	w.starts = starts[:n]
	return begin
}

// scoreFrame appends the open frame that ends at stop, and its promising candidates.
func (w *scanner) scoreFrame(sc *Screener, s *Stretch, which int, stop int32, noStop bool) {
	strand, found := &s.Strands[which], &w.found[which]
	end, shortest, open, ends := stop+3, sc.ShortestGene, stop-geneReach+3, 0
	if noStop {
		end, shortest, open, ends = stop, sc.ShortestPartial, stop, 2
	}
	begin := w.listStarts(strand, open, end-shortest)
	starts, withCodon := w.starts, len(w.starts)
	if begin < 3 && s.Open[which] && end-begin >= sc.ShortestPartial {
		starts = append(starts, begin)
	}
	if len(starts) == 0 {
		return
	}

	longest := starts[len(starts)-1]
	bin := GCBin(strand.GC(longest, stop))
	table, background := &sc.Tables[bin], &sc.Backgrounds[bin]
	triplets := strand.Between(longest, stop)
	generic, peptide := kernel.RunPairsTwice(&w.sums, &w.peptideSums, &table.Coding, &table.Peptide, triplets)
	repetitive := len(triplets) >= leastRepetitive && sc.RepeatCredit > 0 && sc.creditRepeats(generic, table, s, which, longest, stop)

	first := len(found.hits)
	hits := slices.Grow(found.hits, len(starts))[:first+len(starts)]
	allGeneric, allPeptide := generic[len(generic)-1], peptide[len(peptide)-1]
	kept, best, stopWeight := first, sc.Pruning.ScreenFloor, background.stop*num.Indicator(!noStop)
	for i, at := range starts {
		h, skipped, codons := &hits[kept], uint32(at-longest)/3, uint32(stop-at)/3
		h.at, h.frame, h.noStart = at, int32(len(found.frames)), i == withCodon
		h.generic, h.peptide = float32(allGeneric-generic[skipped])*(1.0/ScoreScale), float32(allPeptide-peptide[skipped])*(1.0/ScoreScale)
		startWeight := background.startCodon[sc.Code.KindOf(strand.At(at))]
		if i == withCodon {
			ends, startWeight = ends|1, 0
		}
		length := sc.lengths[ends&3][codons%tabledCodons]
		if codons >= tabledCodons {
			length = sc.length.Weight(float32(codons), i == withCodon, noStop)
		}
		h.weight = sc.Weights.Coding*max(h.generic, h.peptide-screenPeptideCost) + background.NoStop*float32(codons) + length + startWeight + stopWeight
		best, kept = max(best, h.weight), kept+int(num.Count(h.weight > sc.Pruning.ScreenFloor))
	}
	found.hits = hits[:kept]
	frames := append(found.frames, frame{})
	f := &frames[len(frames)-1]
	f.begin, f.stop, f.floor, f.bin, f.noStop, f.repetitive = begin, stop, best-sc.Pruning.StartMargin, bin, noStop, repetitive
	found.frames = frames[:len(frames)-int(num.Count(kept == first))]
}
