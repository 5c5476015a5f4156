package codon

import "fmt"

// Frame is a reading frame: +1 to +3 begin at the first three bases, and -1 to
// -3 at the last three, on the opposite strand.
type Frame int

// Frames returns all six frames in the order +1, +2, +3, -1, -2, -3.
func Frames() []Frame { return []Frame{1, 2, 3, -1, -2, -3} }

// ParseFrame reads a frame such as "+1" or "-3"; "1" means "+1".
func ParseFrame(text string) (Frame, error) {
	for _, f := range Frames() {
		if text == f.String() || "+"+text == f.String() {
			return f, nil
		}
	}
	return 0, fmt.Errorf("%q is not a frame; use +1, +2, +3, -1, -2 or -3", text)
}

func (f Frame) String() string { return fmt.Sprintf("%+d", int(f)) }

// Reverse reports whether the frame is on the opposite strand.
func (f Frame) Reverse() bool { return f < 0 }

// skipped is the number of bases before the frame's first triplet.
func (f Frame) skipped() int { return int(max(f, -f)) - 1 }

// Len returns the number of whole triplets in a record of the given length.
func (f Frame) Len(length int) int { return max(length-f.skipped(), 0) / 3 }

// Span returns where triplet i (from 0, in reading order) lies on a record of
// the given length: 1-based, inclusive, on the forward strand.
func (f Frame) Span(i, length int) (start, end int) {
	before := f.skipped() + 3*i
	if f.Reverse() {
		return length - before - 2, length - before
	}
	return before + 1, before + 3
}
