package feature

// AppendPieces appends p as it lies on a record of that length: in two pieces
// if it crosses the origin, the one before the origin first.
func (p Part) AppendPieces(dst []Part, recordLength int) []Part {
	if p.Start <= recordLength {
		dst = append(dst, Part{p.Start, min(p.End, recordLength)})
	}
	if p.End > recordLength {
		dst = append(dst, Part{max(p.Start-recordLength, 1), p.End - recordLength})
	}
	return dst
}

// AppendPieces appends the pieces of each part, from left to right. All lie within the record.
func (f *Feature) AppendPieces(dst []Part, recordLength int) []Part {
	for i := range f.PartCount() {
		dst = f.Part(i).AppendPieces(dst, recordLength)
	}
	return dst
}

// Extent returns the bases from Start to End as one part.
func (s Span) Extent() Part { return Part{s.Start, s.End} }

// Shifted returns s moved to the right. A shift by minus the record's length
// gives the view from beyond the origin.
func (s Span) Shifted(bases int) Span {
	s.Start, s.End = s.Start+bases, s.End+bases
	return s
}
