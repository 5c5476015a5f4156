// Package lattice runs forward, backward and Viterbi over weighted segments, for
// hidden semi-Markov models whose states last a whole gene. It knows no DNA.
package lattice

import (
	"math"
)

// A Segment is one weighted interval of a semi-Markov model. A parse is a chain
// of segments, possibly empty, whose weight is the product of the segments' odds
// and the odds of the gaps between neighbours.
//
// Segments of one class that begin, or end, at one position share that boundary.
// Neighbours may overlap by less than half of the shortest segment at either of
// the two boundaries that meet, which keeps every chain moving forward.
type Segment struct {
	Begin, End int32   // half-open, 0 ≤ Begin < End
	Class      uint8   // below Classes
	Weight     float32 // natural log-odds, finite
}

// Classes is the number of kinds of segment that gap odds tell apart.
const Classes = 2

// Gaps gives the odds of the distance from one segment's End to the next one's Begin.
type Gaps struct {
	MaxOverlap int32
	// Odds[before][after][MaxOverlap+distance]. All rows have one length, above
	// MaxOverlap; the last entry stands for its distance and every greater one.
	Odds [Classes][Classes][]float32
}

// GapCounts holds expected uses of each entry of Gaps.Odds, in the same shape.
// With the segments' posteriors it is the expectation step of Baum-Welch.
type GapCounts [Classes][Classes][]float64

// NewCounts returns zero counts in the shape of g.
func (g *Gaps) NewCounts() *GapCounts {
	var counts GapCounts
	for before := range counts {
		for after := range counts[before] {
			counts[before][after] = make([]float64, len(g.Odds[before][after]))
		}
	}
	return &counts
}

// far is the distance from which the odds are flat.
func (g *Gaps) far() int32 { return int32(len(g.Odds[0][0])) - 1 - g.MaxOverlap }

// A Lattice runs forward, backward and Viterbi over segments, in time linear in
// their number when boundaries are sparse. Chains pass through one node for each
// boundary, and one running sum covers all distant neighbours. Plain is
// its definition. The zero value is ready for Link and keeps its buffers.
type Lattice struct {
	segments     []Segment
	begins, ends boundaries
	odds         []wide
}

// Link prepares the lattice for segments. Their weights, but nothing else in
// them, may change between later calls.
func (l *Lattice) Link(segments []Segment) {
	l.segments = segments
	l.begins.link(segments, beginOf)
	l.ends.link(segments, endOf)
}

// Posteriors stores each segment's probability of being in the parse, adds the
// expected gaps to counts unless it is nil, and returns the log of the summed
// weight of all parses by the forward and by the backward algorithm.
func (l *Lattice) Posteriors(gaps *Gaps, posteriors []float64, counts *GapCounts) (forward, backward float64) {
	l.odds = resize(l.odds, len(l.segments))
	for i := range l.segments {
		l.odds[i] = wideExp(float64(l.segments[i].Weight))
	}
	total, check := l.forward(gaps), l.backward(gaps)
	scale := total.inverse()
	for i, odds := range l.odds {
		into, onward := l.begins.nodes[l.begins.nodeOf[i]].forward, l.ends.nodes[l.ends.nodeOf[i]].backward
		posteriors[i] = min(1, into.mul(odds).mul(onward).mul(scale).float())
	}
	if counts != nil {
		l.countGaps(gaps, scale, counts)
	}
	return total.log(), check.log()
}

func (l *Lattice) forward(gaps *Gaps) wide {
	begins, ends := l.begins.nodes, l.ends.nodes
	for i := range ends {
		ends[i].forward = wideZero
	}
	distant := [Classes]wide{wideZero, wideZero}
	far, near := gaps.far(), 0
	for b := range begins {
		begin := &begins[b]
		for ; near < len(ends) && begin.position-ends[near].position >= far; near++ {
			distant[ends[near].class] = distant[ends[near].class].add(ends[near].forward)
		}
		sum := wideOne
		for class, weight := range distant {
			sum = sum.add(weight.scale(gaps.Odds[class][begin.class][gaps.MaxOverlap+far]))
		}
		reach := min(begin.reach, gaps.MaxOverlap)
		for e := near; e < len(ends) && ends[e].position-begin.position <= reach; e++ {
			end := &ends[e]
			if distance := begin.position - end.position; -distance <= end.reach {
				sum = sum.add(end.forward.scale(gaps.Odds[end.class][begin.class][gaps.MaxOverlap+distance]))
			}
		}
		begin.forward = sum
		for _, s := range l.begins.segmentsAt(b) {
			end := &ends[l.ends.nodeOf[s]]
			end.forward = end.forward.add(sum.mul(l.odds[s]))
		}
	}
	total := wideOne.add(distant[0]).add(distant[1])
	for ; near < len(ends); near++ {
		total = total.add(ends[near].forward)
	}
	return total
}

func (l *Lattice) backward(gaps *Gaps) wide {
	begins, ends := l.begins.nodes, l.ends.nodes
	for i := range begins {
		begins[i].backward = wideZero
	}
	distant := [Classes]wide{wideZero, wideZero}
	far, near := gaps.far(), len(begins)-1
	for e := len(ends) - 1; e >= 0; e-- {
		end := &ends[e]
		for ; near >= 0 && begins[near].position-end.position >= far; near-- {
			distant[begins[near].class] = distant[begins[near].class].add(begins[near].backward)
		}
		sum, odds := wideOne, &gaps.Odds[end.class]
		for class, weight := range distant {
			sum = sum.add(weight.scale(odds[class][gaps.MaxOverlap+far]))
		}
		reach := min(end.reach, gaps.MaxOverlap)
		for b := near; b >= 0 && end.position-begins[b].position <= reach; b-- {
			begin := &begins[b]
			if distance := begin.position - end.position; -distance <= begin.reach {
				sum = sum.add(begin.backward.scale(odds[begin.class][gaps.MaxOverlap+distance]))
			}
		}
		end.backward = sum
		for _, s := range l.ends.segmentsAt(e) {
			begin := &begins[l.begins.nodeOf[s]]
			begin.backward = begin.backward.add(sum.mul(l.odds[s]))
		}
	}
	total := wideOne.add(distant[0]).add(distant[1])
	for b := range near + 1 {
		total = total.add(begins[b].backward)
	}
	return total
}

func (l *Lattice) countGaps(gaps *Gaps, scale wide, counts *GapCounts) {
	ends := l.ends.nodes
	distant := [Classes]wide{wideZero, wideZero}
	far, near := gaps.far(), 0
	for _, begin := range l.begins.nodes {
		for ; near < len(ends) && begin.position-ends[near].position >= far; near++ {
			distant[ends[near].class] = distant[ends[near].class].add(ends[near].forward)
		}
		onward := begin.backward.mul(scale)
		count := func(into wide, class uint8, distance int32) {
			at := gaps.MaxOverlap + distance
			counts[class][begin.class][at] += into.mul(onward).float() * float64(gaps.Odds[class][begin.class][at])
		}
		for class, weight := range distant {
			count(weight, uint8(class), far)
		}
		reach := min(begin.reach, gaps.MaxOverlap)
		for e := near; e < len(ends) && ends[e].position-begin.position <= reach; e++ {
			if distance := begin.position - ends[e].position; -distance <= ends[e].reach {
				count(ends[e].forward, ends[e].class, distance)
			}
		}
	}
}

// Viterbi returns the heaviest parse, as segment indices from left to right, and its log weight.
func (l *Lattice) Viterbi(gaps *Gaps) (parse []int, weight float64) {
	type chain struct {
		weight float64
		last   int32 // segment; -1 for the empty chain
	}
	ends := l.ends.nodes
	empty, none := chain{0, -1}, chain{math.Inf(-1), -1}
	ending := make([]chain, len(ends))
	for i := range ending {
		ending[i] = none
	}
	previous := make([]int32, len(l.segments))
	distant := [Classes]chain{none, none}
	offer := func(best *chain, weight float64, last int32) {
		if weight > best.weight {
			*best = chain{weight, last}
		}
	}
	far, near, best := gaps.far(), 0, empty
	for b, begin := range l.begins.nodes {
		for ; near < len(ends) && begin.position-ends[near].position >= far; near++ {
			offer(&distant[ends[near].class], ending[near].weight, ending[near].last)
		}
		into := empty
		extend := func(c chain, class uint8, distance int32) {
			offer(&into, c.weight+math.Log(float64(gaps.Odds[class][begin.class][gaps.MaxOverlap+distance])), c.last)
		}
		for class, c := range distant {
			extend(c, uint8(class), far)
		}
		reach := min(begin.reach, gaps.MaxOverlap)
		for e := near; e < len(ends) && ends[e].position-begin.position <= reach; e++ {
			if distance := begin.position - ends[e].position; -distance <= ends[e].reach {
				extend(ending[e], ends[e].class, distance)
			}
		}
		for _, s := range l.begins.segmentsAt(b) {
			previous[s] = into.last
			weight := into.weight + float64(l.segments[s].Weight)
			offer(&ending[l.ends.nodeOf[s]], weight, s)
			offer(&best, weight, s)
		}
	}
	return trace(previous, best.last), best.weight
}
