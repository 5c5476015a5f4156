package lattice

import (
	"cmp"
	"math"
	"slices"
)

// Plain is the definition that Lattice is tested against: log space,
// every pair of segments, quadratic time. Gap odds must be above 0.
type Plain struct {
	Segments []Segment
	Gaps     *Gaps
}

// gap returns the entry of Gaps.Odds that joins segment i to segment j, or -1 if j cannot follow i.
func (p Plain) gap(i, j int) int32 {
	before, after := p.Segments[i], p.Segments[j]
	overlap := before.End - after.Begin
	if overlap > p.Gaps.MaxOverlap {
		return -1
	}
	for _, s := range p.Segments {
		shares := s.Class == before.Class && s.End == before.End || s.Class == after.Class && s.Begin == after.Begin
		if shares && 2*overlap >= s.End-s.Begin {
			return -1
		}
	}
	return p.Gaps.MaxOverlap + min(-overlap, p.Gaps.far())
}

func (p Plain) logGap(i, j int) float64 {
	at := p.gap(i, j)
	if at < 0 {
		return math.Inf(-1)
	}
	return math.Log(float64(p.Gaps.Odds[p.Segments[i].Class][p.Segments[j].Class][at]))
}

// order lists the segments by Begin, which rises along every chain.
func (p Plain) order() []int {
	order := make([]int, len(p.Segments))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p.Segments[i].Begin, p.Segments[j].Begin) })
	return order
}

// Forward returns the log weight of all chains that end with each segment, and of all parses.
func (p Plain) Forward() (ending []float64, total float64) {
	ending = make([]float64, len(p.Segments))
	order := p.order()
	for n, j := range order {
		into := 0.0
		for _, i := range order[:n] {
			into = latticeLogAdd(into, ending[i]+p.logGap(i, j))
		}
		ending[j] = into + float64(p.Segments[j].Weight)
		total = latticeLogAdd(total, ending[j])
	}
	return ending, total
}

// Backward returns the log weight of all that may follow each segment, and of all parses.
func (p Plain) Backward() (onward []float64, total float64) {
	onward = make([]float64, len(p.Segments))
	order := p.order()
	for n, i := range slices.Backward(order) {
		for _, j := range order[n+1:] {
			onward[i] = latticeLogAdd(onward[i], p.logGap(i, j)+float64(p.Segments[j].Weight)+onward[j])
		}
		total = latticeLogAdd(total, float64(p.Segments[i].Weight)+onward[i])
	}
	return onward, total
}

// Posteriors returns each segment's probability of being in the parse, and the expected gaps.
func (p Plain) Posteriors() ([]float64, *GapCounts) {
	ending, total := p.Forward()
	onward, _ := p.Backward()
	posteriors, counts := make([]float64, len(p.Segments)), p.Gaps.NewCounts()
	for i, before := range p.Segments {
		posteriors[i] = math.Exp(ending[i] + onward[i] - total)
		for j, after := range p.Segments {
			if at := p.gap(i, j); at >= 0 {
				counts[before.Class][after.Class][at] += math.Exp(ending[i] + p.logGap(i, j) + float64(after.Weight) + onward[j] - total)
			}
		}
	}
	return posteriors, counts
}

// Viterbi returns the heaviest parse and its log weight.
func (p Plain) Viterbi() (parse []int, weight float64) {
	ending, previous := make([]float64, len(p.Segments)), make([]int32, len(p.Segments))
	order, last := p.order(), int32(-1)
	for n, j := range order {
		previous[j] = -1
		for _, i := range order[:n] {
			if w := ending[i] + p.logGap(i, j); w > ending[j] {
				ending[j], previous[j] = w, int32(i)
			}
		}
		ending[j] += float64(p.Segments[j].Weight)
		if ending[j] > weight {
			weight, last = ending[j], int32(j)
		}
	}
	return trace(previous, last), weight
}

// latticeLogAdd needs a finite a.
func latticeLogAdd(a, b float64) float64 {
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}
