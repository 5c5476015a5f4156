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
	frames [2][]frameRun
	order  []placedRun

	s    *Stretch // being pruned
	hits [2][]hit
}

// A placedRun is the frame of an orf, and where the orf's starts begin.
type placedRun struct {
	run   int32 // twice the index among its strand's frames, and the strand
	first int32
}

// frameRun is the hits of one orf that has survived.
type frameRun struct {
	from, to int32
	margin   float32
	best     int32
	stop     int32
	lastEnd  int32 // of the nearest gene of the best chain that ends before it on its strand, or 0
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

// prune fills the orfs, starts and support of s from the hits of both strands, which it overwrites.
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
	s.ORFs, s.Starts = num.Resize(s.ORFs, orfs+orfs/16)[:orfs], num.Resize(s.Starts, starts+starts/8)[:starts]
	r.s, r.hits = s, hits
	r.merge()
	parallel.RangesOf(t, orfs, ORFsPerJob, r, (*roughParser).fill)
	r.s, r.hits = nil, [2][]hit{}
}

// merge lists the surviving frames of both strands by their stops on strand 0, and sums the rough parse.
func (r *roughParser) merge() {
	s, first := r.s, int32(0)
	r.order, s.Support = num.Resize(r.order, len(s.ORFs)), 0
	along, against := 0, len(r.frames[1])-1
	for i := range r.order {
		strand, index := 1, against
		if against < 0 || along < len(r.frames[0]) && r.frames[0][along].stop <= s.Length()-r.frames[1][against].stop {
			strand, index, along = 0, along, along+1
		} else {
			against--
		}
		run := &r.frames[strand][index]
		r.order[i], first = placedRun{int32(2*index + strand), first}, first+run.to-run.from
		if run.margin > InRoughParse {
			s.Support += r.hits[strand][run.best].weight
		}
	}
}

// fill writes a range of the orfs, and their starts.
func (r *roughParser) fill(from, to int) {
	s := r.s
	for i := from; i < to; i++ {
		which, first := r.order[i].run%2, r.order[i].first
		run, strand := &r.frames[which][r.order[i].run/2], &s.Strands[which]
		hits, best := r.hits[which][run.from:run.to], &r.hits[which][run.best]
		s.ORFs[i] = ORF{
			Begin: strand.FrameBegin(best.at), Stop: run.stop, First: first, Last: first + int32(len(hits)), Best: first + run.best - run.from,
			RoughMargin: run.margin, Strand: uint8(which), Bin: best.bin, Open: best.noStop, Repetitive: best.repetitive,
		}
		starts, code := s.Starts[first:][:len(hits)], s.ScreenedBy.Code
		clear(starts)
		for j := range starts {
			st, h := &starts[j], &hits[j]
			st.At, st.Generic, st.Peptide, st.Weight, st.Open, st.Kind = h.at, h.generic, h.peptide, h.weight, h.noStart, code.KindOf(strand.At(h.at))
			if run.lastEnd > 0 {
				st.Follow(run.lastEnd)
			}
		}
	}
}

// keep moves the surviving hits of each orf of a strand to the front of its run, and lists the runs.
func (r *roughParser) keep(s *Stretch, g grid, hits []hit, strand int, rules *Rules) {
	roughMargin := rules.Pruning.RoughMargin
	before, after, total := r.before[strand], r.before[1-strand], r.before[0][g.count]
	const hitsPerFrame = 6 // less than in most genomes
	frames, lastEnd := num.Resize(r.frames[strand], len(hits)/hitsPerFrame)[:0], int32(0)
	for i := 0; i < len(hits); {
		stop := hits[i].stop
		run := frameRun{from: int32(i), to: int32(i), margin: -roughMargin, stop: stop, lastEnd: lastEnd}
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
			lastEnd = stop + 3
		}
	}
	r.frames[strand] = frames
}

// InRoughParse is a margin of 0, less rounding.
const InRoughParse = -1e-2

// operonContext says how closely a start follows a gene of its own strand. Such
// a start needs no promoter, and often a weaker ribosome binding site.
type operonContext uint8

const (
	LeadsOperon operonContext = iota
	FollowsClosely
	OverlapsStop
	OperonContexts
)
