package observe

import (
	"errors"
	"fmt"

	"genewren/codon"
	"genewren/hmm"
)

// NoFrame is the frame of a sequence with one observation at each position:
// single bases, or values read from text.
const NoFrame codon.Frame = 0

// FrameName returns "+1" and the like, or "." for NoFrame.
func FrameName(f codon.Frame) string {
	if f == NoFrame {
		return "."
	}
	return f.String()
}

// Layout places the observations of one frame on a record.
type Layout struct {
	Name   string // of the record
	Length int    // of the record
	Frame  codon.Frame
}

// Count returns the number of observations.
func (l Layout) Count() int {
	if l.Frame == NoFrame {
		return l.Length
	}
	return l.Frame.Len(l.Length)
}

// Width returns the number of positions that an observation covers.
func (l Layout) Width() int {
	if l.Frame == NoFrame {
		return 1
	}
	return 3
}

// Reverse reports whether the observations are read in descending position.
func (l Layout) Reverse() bool { return l.Frame != NoFrame && l.Frame.Reverse() }

// Start returns the 1-based position at which a row begins. Rows count the
// observations from 0 in ascending position, whichever way they are read.
func (l Layout) Start(row int) int {
	switch {
	case l.Frame == NoFrame:
		return row + 1
	case l.Reverse():
		row = l.Count() - 1 - row
	}
	start, _ := l.Frame.Span(row, l.Length)
	return start
}

// Flip turns a half-open range of rows into one of observations in reading order, and back.
func (l Layout) Flip(from, to int) (int, int) {
	if l.Reverse() {
		return l.Count() - to, l.Count() - from
	}
	return from, to
}

// RowsBefore returns the number of rows that begin before a position.
func (l Layout) RowsBefore(position int) int {
	return max(0, min((position-l.Start(0)+l.Width()-1)/l.Width(), l.Count()))
}

// Overlapping returns the half-open range of rows that touch the positions from start to end.
func (l Layout) Overlapping(start, end int) (from, to int) {
	return l.RowsBefore(start - l.Width() + 1), l.RowsBefore(end + 1)
}

// Codons returns the half-open ranges of rows that a coding sequence reads in
// this frame, if any. The sequence runs from start to end, perhaps
// past the origin, and has a whole codon at its 5' end.
func (l Layout) Codons(start, end int, reverse bool) (ranges [][2]int) {
	if reverse != l.Reverse() {
		return nil
	}
	codonStart := start
	if reverse {
		codonStart = end - 2
	}
	for turn := 0; turn < end && turn <= l.Length && l.Count() > 0; turn += l.Length {
		from, to := l.RowsBefore(start-turn), l.RowsBefore(end-turn-1)
		if from < to && (codonStart-turn-l.Start(0))%3 == 0 {
			ranges = append(ranges, [2]int{from, to})
		}
	}
	return ranges
}

// Explain puts the record's name and positions in an *hmm.ImpossibleError.
func (l Layout) Explain(err error) error {
	impossible, ok := errors.AsType[*hmm.ImpossibleError](err)
	if !ok {
		return err
	}
	sequence, place := fmt.Sprintf("sequence %.100s", l.Name), fmt.Sprint(impossible.Position+1)
	if l.Frame != NoFrame {
		start, end := l.Frame.Span(impossible.Position, l.Length)
		sequence += ", frame " + l.Frame.String()
		place += fmt.Sprintf(" of the frame (bases %d-%d)", start, end)
	}
	return fmt.Errorf("the model cannot produce %s: no path reaches position %s", sequence, place)
}

// Sequence is the observations of one frame, in reading order.
type Sequence struct {
	Layout
	hmm.Sequence
}
