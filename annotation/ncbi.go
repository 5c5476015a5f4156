package annotation

import "genewren/feature"

// What GenBank files and feature tables have in common.

// unknownProtein is the product of every CDS.
const unknownProtein = "hypothetical protein"

// gapLength is the number of N in a row that make a gap.
const gapLength = 10

// location is the place of a feature as NCBI's formats state it.
type location struct {
	feature.Span
	pieces     []feature.Part // from left to right, each within the record
	codonStart int            // the place of a CDS's first whole codon, from 1
	stopsShort bool           // an open end is at a mask or a truncation, and not at the record's end or a gap
}

// usualPieces is room, on the stack, for the pieces of all but the noisiest genes.
const usualPieces = 32

// locate returns the location of g's parts, with its pieces in room. As NCBI
// requires, a partial feature is lengthened by the one or two bases that lie
// between it and the record's end or the gap.
func (r *Record) locate(room []feature.Part, g *Gene) location {
	before, after, reachesLow, reachesHigh := 0, 0, true, true
	low, high := g.OpenEnds()
	if low {
		before, reachesLow = r.basesToEdge(g.Start-2, -1)
	}
	if high {
		after, reachesHigh = r.basesToEdge(g.End, +1)
	}
	turn := 0
	if g.Start-before < 1 {
		turn = len(r.Bases)
	}
	l := location{Span: g.Span, pieces: room[:0], codonStart: 1 + before, stopsShort: !reachesLow || !reachesHigh}
	l.Start, l.End = g.Start-before+turn, g.End+after+turn
	if g.Reverse {
		l.codonStart = 1 + after
	}
	for i, last := 0, g.PartCount()-1; i <= last; i++ {
		p := feature.Part{Start: g.Part(i).Start + turn, End: g.Part(i).End + turn}
		if i == 0 {
			p.Start = l.Start
		}
		if i == last {
			p.End = l.End
		}
		l.pieces = p.AppendPieces(l.pieces, len(r.Bases))
	}
	return l
}

// whole returns the location of all the bases of s, with its pieces in room.
func (r *Record) whole(room *[2]feature.Part, s feature.Span) location {
	return location{Span: s, pieces: s.Extent().AppendPieces(room[:0], len(r.Bases))}
}

// appendTranslExcept appends a value such as (pos:complement(7..9),aa:Sec).
func (r *Record) appendTranslExcept(dst []byte, g *Gene, stop feature.RecodedStop) []byte {
	var room [2]feature.Part
	codon := r.whole(&room, feature.Span{Start: stop.Start, End: stop.Start + 2, Reverse: g.Reverse})
	dst = appendGenBankLocation(append(dst, "(pos:"...), codon)
	return append(append(append(dst, ",aa:"...), aminoAcidName(stop)...), ')')
}

// appendNote appends what has no qualifier of its own, as key=value words, each after a space.
func appendNote(dst []byte, g *Gene) []byte {
	dst = appendBrokenProbability(appendProbabilities(dst, ' ', g), ' ', g)
	return appendUnlessEmpty(dst, " anticodon=", g.Anticodon)
}

// appendLowerCase appends bases as the INSDC writes them.
func appendLowerCase[Text string | []byte](dst []byte, bases Text) []byte {
	for i := range len(bases) {
		dst = append(dst, bases[i]|0x20)
	}
	return dst
}

// basesToEdge counts the bases, fewer than a codon, from an index to an end or a gap.
func (r *Record) basesToEdge(index, step int) (count int, found bool) {
	for count := range 3 {
		if r.isEdge(index+count*step, step) {
			return count, true
		}
	}
	return 0, false
}

func (r *Record) isEdge(index, step int) bool {
	length := len(r.Bases)
	for i := range gapLength {
		at := index + i*step
		if r.Circular {
			at = (at%length + length) % length
		} else if at < 0 || at >= length {
			return i == 0
		}
		if r.Bases[at] != 'N' {
			return false
		}
	}
	return true
}

// appendLocusTagOrID names a gene where NCBI's formats need a locus tag.
func (o *Options) appendLocusTagOrID(dst []byte, r *Record, g *Gene) []byte {
	if o.LocusTag == "" {
		return o.AppendID(dst, r, g)
	}
	return o.appendLocusTag(dst, r, g)
}
