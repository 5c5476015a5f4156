package annotation

import "math"

// BED writes six columns, with 1000 times the probability as the score. A feature
// in several parts, or across the origin, becomes several lines with one name.
func BED(o Options) Format {
	return Format{Name: "bed", Extension: ".bed", Append: o.appendBED}
}

func (o *Options) appendBED(dst []byte, r *Record) []byte {
	appendLines := func(offset int) {
		r.eachPart(func(g *Gene, part int) {
			p := g.Part(part)
			if from, to := max(p.Start-1-offset, 0), min(p.End-offset, len(r.Bases)); from < to {
				dst = appendInt(append(dst, r.Name...), "\t", from)
				dst = appendInt(dst, "\t", to)
				dst = o.AppendID(append(dst, '\t'), r, g)
				dst = appendInt(dst, "\t", int(math.Round(1000*g.Probability)))
				dst = append(dst, '\t', g.StatedStrand(), '\n')
			}
		})
	}
	if r.Circular {
		appendLines(len(r.Bases)) // what lies after the origin comes first, which keeps the file sorted
	}
	appendLines(0)
	return dst
}
