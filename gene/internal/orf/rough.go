package orf

import (
	"genewren/gene/internal/num"
	"genewren/gene/internal/parallel"
)

// A roughParser finds the heaviest chain of hits on a coarse grid, where genes
// are trimmed at both ends in place of being allowed to overlap. It keeps the
// hits that some chain nearly as heavy contains.
type roughParser struct {
	// before[strand][i] is the weight of the best chain within that strand's first i cells.
	before [2][]float64
	chosen [2][]int32 // ends of the genes of the best chain, ascending on each strand
	frames [2][]frameRun
}

// frameRun is the hits of one orf that has survived.
type frameRun struct {
	from, to int32
	margin   float32
	best     int32
}

// grid converts hits to cells. Cell i of strand 0 is cell count-1-i of strand 1.
type grid struct {
	count int32
	shift [2]int32
}

func newGrid(length int32) grid {
	count := length/roughCell + 1
	return grid{count, [2]int32{0, count*roughCell - length}}
}

// cells returns the first cell that a hit claims, and the one after its last.
// The second rises with the stop, which spares the sweep a sort.
func (g *grid) cells(h *hit, strand int) (from, to int32) {
	to = (h.stop + g.shift[strand] - roughStopTrim + roughCell) / roughCell
	from = (h.at + g.shift[strand] + min(roughStartTrim, (h.stop-h.at)/4)) / roughCell
	return min(from+1, to-1), to
}

// sweep fills before[strand] from left to right on that strand.
func (r *roughParser) sweep(g grid, hits [2][]hit, strand int) {
	before := num.Resize(r.before[strand], int(g.count)+1)
	r.before[strand] = before
	clear(before)
	along, against := hits[strand], hits[1-strand]
	filled := int32(0)
	advance := func(to int32) {
		for ; filled < to; filled++ {
			if before[filled] > before[filled+1] {
				before[filled+1] = before[filled]
			}
		}
	}
	offer := func(from, to int32, weight float32) {
		if total := before[from] + float64(weight); total > before[to] {
			before[to] = total
		}
	}
	for i := len(against) - 1; i >= -1; i-- {
		from, to := g.count, g.count
		if i >= 0 {
			if against[i].weight <= 0 {
				continue
			}
			mirrorFrom, mirrorTo := g.cells(&against[i], 1-strand)
			from, to = g.count-mirrorTo, g.count-mirrorFrom
		}
		for ; len(along) > 0; along = along[1:] {
			if along[0].weight <= 0 {
				continue
			}
			alongFrom, alongTo := g.cells(&along[0], strand)
			if alongTo > from {
				break
			}
			advance(alongTo - 1)
			offer(alongFrom, alongTo, along[0].weight)
		}
		advance(from)
		if i >= 0 {
			offer(from, to, against[i].weight)
		}
	}
}

// prune fills s.orfs, s.starts and s.support from the hits of both strands, which it overwrites.
func (r *roughParser) prune(t parallel.Threads, s *Stretch, hits [2][]hit, rules *Rules) {
	g := newGrid(s.Length())
	if t < 2 || len(hits[0]) < 1<<12 {
		r.sweep(g, hits, 0)
		r.sweep(g, hits, 1)
		r.keep(s, g, hits[0], 0, rules)
		r.keep(s, g, hits[1], 1, rules)
	} else {
		t.Each(2, func(_ parallel.Threads, strand int) { r.sweep(g, hits, strand) })
		t.Each(2, func(_ parallel.Threads, strand int) { r.keep(s, g, hits[strand], strand, rules) })
	}

	orfs, starts := 0, 0
	for _, frames := range r.frames {
		orfs += len(frames)
		for _, f := range frames {
			starts += int(f.to - f.from)
		}
	}
	// The spare room is for the genes that later stages add.
	s.ORFs, s.Starts, s.Support = num.Resize(s.ORFs, orfs+orfs/16)[:0], num.Resize(s.Starts, starts+starts/8)[:0], 0
	along, against := r.frames[0], r.frames[1]
	for len(along)+len(against) > 0 {
		last := len(against) - 1
		if last < 0 || len(along) > 0 && hits[0][along[0].from].stop <= s.Length()-hits[1][against[last].from].stop {
			s.add(hits[0], along[0], 0)
			along = along[1:]
		} else {
			s.add(hits[1], against[last], 1)
			against = against[:last]
		}
	}
	r.markOperons(s)
}

// keep moves the surviving hits of each orf of a strand to the front of its run, and lists the runs.
func (r *roughParser) keep(s *Stretch, g grid, hits []hit, strand int, rules *Rules) {
	roughMargin := rules.Pruning.RoughMargin
	before, after, total := r.before[strand], r.before[1-strand], r.before[0][g.count]
	const hitsPerFrame, hitsPerGene = 6, 16 // less than in most genomes
	frames, chosen := num.Resize(r.frames[strand], len(hits)/hitsPerFrame)[:0], num.Resize(r.chosen[strand], len(hits)/hitsPerGene)[:0]
	for i := 0; i < len(hits); {
		stop := hits[i].stop
		run := frameRun{from: int32(i), to: int32(i), margin: -roughMargin}
		for ; i < len(hits) && hits[i].stop == stop; i++ {
			from, to := g.cells(&hits[i], strand)
			margin := float32(before[from]+after[g.count-to]-total) + hits[i].weight
			if margin <= -roughMargin {
				// The stop of a long gene may lie deep in its neighbour.
				to -= min(stop-hits[i].at, deepTrimBases) / (deepTrimShare * roughCell)
				margin = num.Smaller(1-roughMargin, float32(before[from]+after[g.count-to]-total)+hits[i].weight)
			}
			if margin > run.margin {
				run.margin, run.best = margin, run.to
			}
			if margin > -roughMargin {
				hits[run.to] = hits[i]
				run.to++
			}
		}
		if run.to == run.from || isTandemRepeat(s.Strands[strand].Between(hits[run.best].at, stop)) {
			continue
		}
		run.from = max(run.from, min(run.best-MaxStarts/2, run.to-MaxStarts))
		run.to = min(run.to, run.from+MaxStarts)
		frames = append(frames, run)
		if run.margin > InRoughParse {
			chosen = append(chosen, stop+3)
		}
	}
	r.frames[strand], r.chosen[strand] = frames, chosen
}

// InRoughParse is a margin of 0, less rounding.
const InRoughParse = -1e-2

func (s *Stretch) add(hits []hit, run frameRun, strand uint8) {
	first, best := int32(len(s.Starts)), &hits[run.best]
	s.ORFs = append(s.ORFs, ORF{
		Begin: previousInFrame(s.Strands[strand].stops, best.at) + 3, Stop: best.stop, First: first, Last: first + run.to - run.from, Best: first + run.best - run.from,
		RoughMargin: run.margin, Strand: strand, Bin: best.bin, Open: best.noStop, Repetitive: best.repetitive,
	})
	if run.margin > InRoughParse {
		s.Support += best.weight
	}
	s.Starts = s.Starts[:first+run.to-run.from]
	starts, kinds := s.Starts[first:], &s.ScreenedBy.Code.startKind
	clear(starts)
	for i := range starts {
		st, h := &starts[i], &hits[int(run.from)+i]
		st.At, st.Generic, st.Peptide, st.Weight, st.Open, st.Kind = h.at, h.generic, h.peptide, h.weight, h.noStart, kinds[s.Strands[strand].At(h.at)%64]
	}
}

// operonContext says how closely a start follows a gene of its own strand. Such
// a start needs no promoter, and often a weaker ribosome binding site.
type operonContext uint8

const (
	LeadsOperon operonContext = iota
	FollowsClosely
	OverlapsStop
	OperonContexts
)

func (r *roughParser) markOperons(s *Stretch) {
	next := [2]int{0, len(r.chosen[1])} // the first end that is not before the orf's own
	for i := range s.ORFs {
		o := &s.ORFs[i]
		ends, n := r.chosen[o.Strand], next[o.Strand]
		for n < len(ends) && ends[n] < o.Stop+3 {
			n++
		}
		for n > 0 && ends[n-1] >= o.Stop+3 {
			n--
		}
		next[o.Strand] = n
		for j := o.First; j < o.Last && n > 0; j++ {
			s.Starts[j].Follow(ends[n-1])
		}
	}
}
