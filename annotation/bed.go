package annotation

import "math"

// BED writes six columns, with 1000 times the probability as the score. A gene
// across the origin becomes two lines with one name.
func BED(o Options) Format {
	return Format{Name: "bed", Extension: ".bed", Append: o.appendBED}
}

func (o Options) appendBED(dst []byte, r *Record) []byte {
	appendLine := func(g *Gene, from, to int) {
		dst = appendInt(append(dst, r.Name...), "\t", from)
		dst = appendInt(dst, "\t", to)
		dst = o.AppendID(append(dst, '\t'), r, g)
		dst = appendInt(dst, "\t", int(math.Round(1000*g.Probability)))
		dst = append(dst, '\t', g.Strand(), '\n')
	}
	// The parts after the origin come first, which keeps the file sorted.
	for i := range r.Genes {
		if g := &r.Genes[i]; g.End > len(r.Bases) {
			appendLine(g, 0, g.End-len(r.Bases))
		}
	}
	for i := range r.Genes {
		g := &r.Genes[i]
		appendLine(g, g.Start-1, min(g.End, len(r.Bases)))
	}
	return dst
}
