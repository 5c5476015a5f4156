package hmm

import (
	"math"
	"sync"
)

// The range of scaled arithmetic. Underflow loses less than 2^-1022 from a sum,
// which is nothing to an entry of at least trustedFloor. An entry of 0 is truly
// 0 if no product of a trusted entry and a step's weights can underflow.
const (
	rescaleBelow       = 0x1p-128
	trustedFloor       = 0x1p-700
	logTrustedFloor    = -700 * math.Ln2
	logSmallestWeight  = -300 * math.Ln2
	smallestNormaliser = 0x1p-900 // of a posterior row, whose error is then below 2^-114
)

// recurrence is one of forward, backward and Viterbi.
type recurrence struct {
	matrix   []float64   // padded; logarithms if maximum is set
	logs     [][]float64 // for logStep
	smallest float64     // log of the smallest transition that is not 0
	reverse  bool        // visits positions from last to first
	maximum  bool        // takes the best term in place of the sum

	wordsOnce sync.Once
	words     *wordTable
}

// carry is a row in log space: the true values are logs plus offset.
type carry struct {
	logs   []float64
	offset float64
}

func (c carry) clone() carry { return carry{append([]float64(nil), c.logs...), c.offset} }

// set makes the carry equal to logs plus its offset plus shift.
func (c *carry) set(logs []float64, shift float64) {
	copy(c.logs, logs)
	c.offset += shift + lowerToZero(c.logs)
}

// advance moves c from the first position visited in the block to the last.
// Both times it is the row without the position's own emission.
func (w *workspace) advance(r *recurrence, c *carry, useWords bool) {
	rows := &w.rows[0]
	if useWords && w.advanceByWords(r, c, rows) {
		return
	}
	if r.maximum {
		w.sweepBest(rows, c)
	} else if !w.sweepScaled(r, rows, c.logs, c) {
		w.sweepLogs(r, rows, c.logs)
		c.set(w.live(rows.before, w.block.Len()-1), 0)
	}
}

// singleSteps describes the block to a kernel, one position a step.
func (w *workspace) singleSteps(r *recurrence, rows *sweepRows, emissions []float64) (s steps, last int) {
	index := w.indexed(r.reverse)
	n := len(index) - 1
	return steps{
		width: w.width, matrix: r.matrix, emission: emissions, emissionStride: w.width,
		index: index[:n], before: rows.before, after: rows.after,
	}, int(index[n])
}

// sweepScaled fills rows with plain numbers, each row at a scale of its own, and
// moves c, if given, as advance does. It returns false, with c unchanged, if
// range ran out.
func (w *workspace) sweepScaled(r *recurrence, rows *sweepRows, start []float64, c *carry) bool {
	s, last := w.singleSteps(r, rows, w.emissions.scaled)
	shift, ok := w.runScaled(&s, start, r.smallest+w.emissions.smallest, r.reverse)
	if !ok {
		return false
	}
	n := len(s.index)
	after := w.row(rows.after, n)
	for k, emitted := range w.row(s.emission, last) {
		after[k] = rows.before[n*w.width+k] * emitted
	}
	if c != nil {
		w.carryFrom(&s, c, shift+sumAt(w.emissions.shifts, s.index))
	}
	return true
}

// carryFrom sets c to the last scaled row of s, whose scale is shift.
func (w *workspace) carryFrom(s *steps, c *carry, shift float64) {
	for k, v := range w.live(s.before, len(s.index)) {
		c.logs[k] = math.Log(v)
	}
	c.set(c.logs, shift)
}

// runScaled runs s from a row of logarithms and returns the log of the scale of
// its last row, or false if range ran out. smallest is the log of the smallest
// weight of a step. With linked set, each row of s.after keeps the scale of the
// row of s.before that it gave rise to.
func (w *workspace) runScaled(s *steps, start []float64, smallest float64, linked bool) (float64, bool) {
	first := w.row(s.before, 0)
	clear(first)
	for k, v := range start {
		if v < logTrustedFloor && !impossible(v) {
			return 0, false
		}
		first[k] = math.Exp(v)
	}
	zerosExact := smallest > logSmallestWeight
	exponents := 0
	for done := 0; done < len(s.index); {
		next := sweepSums(s, done)
		unchecked := done + 1
		if w.wellMixed { // the rows before the last reach rescaleBelow, so all their entries are trusted
			unchecked = next
		}
		if anyUntrusted(s.before[unchecked*w.width:(next+1)*w.width], zerosExact) {
			return 0, false
		}
		row := w.row(s.before, next)
		top := row[argMax(row)]
		if top == 0 {
			return 0, false
		}
		if top < rescaleBelow {
			_, exponent := math.Frexp(top)
			factor := math.Ldexp(1, -exponent)
			scaleBy(row, factor)
			if linked {
				scaleBy(w.row(s.after, next-1), factor)
			}
			exponents += exponent
		}
		done = next
	}
	return float64(exponents) * math.Ln2, true
}

// sweepLogs fills rows with logarithms, on the scale of start.
func (w *workspace) sweepLogs(r *recurrence, rows *sweepRows, start []float64) {
	copy(rows.before, start)
	for i, emission := range w.indexed(r.reverse) {
		before, after := w.live(rows.before, i), w.live(rows.after, i)
		if i > 0 {
			logStep(before, w.live(rows.after, i-1), r.logs)
		}
		for k, emitted := range w.live(w.emissions.logs, int(emission)) {
			after[k] = before[k] + emitted
		}
	}
}

// sweepBest fills rows with Viterbi scores and moves c as advance does.
func (w *workspace) sweepBest(rows *sweepRows, c *carry) {
	s, last := w.singleSteps(w.best, rows, w.emissions.logs)
	w.runBest(&s, c)
	n := len(s.index)
	copy(w.live(rows.after, n), w.live(rows.before, n))
	addTo(w.live(rows.after, n), w.live(s.emission, last))
}

func (w *workspace) runBest(s *steps, c *carry) {
	fill(w.row(s.before, 0), math.Inf(-1))
	copy(s.before, c.logs)
	sweepMaxima(s)
	c.set(w.live(s.before, len(s.index)), 0)
}

// sumAt returns Σ values[i] over index, in four chains that do not wait for each other.
func sumAt(values []float64, index []uint16) float64 {
	var a, b, c, d float64
	for ; len(index) >= 4; index = index[4:] {
		a += values[index[0]]
		b += values[index[1]]
		c += values[index[2]]
		d += values[index[3]]
	}
	for _, i := range index {
		a += values[i]
	}
	return (a + b) + (c + d)
}
