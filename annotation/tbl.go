package annotation

import (
	"slices"

	"genewren/feature"
)

// FeatureTable writes NCBI's five-column table, for tbl2asn and table2asn.
func FeatureTable(o Options) Format {
	return Format{Name: "tbl", Extension: ".tbl", Append: o.appendFeatureTable}
}

func (o Options) appendFeatureTable(dst []byte, r *Record) []byte {
	if len(r.Bases) == 0 {
		return dst
	}
	dst = append(append(append(dst, ">Feature "...), r.Name...), '\n')
	for i := range r.Genes {
		g := &r.Genes[i]
		span, codonStart := r.extendToEdges(g.Span)
		dst = appendTableIntervals(dst, "gene", span, len(r.Bases))
		dst = o.appendLocusTagOrID(append(dst, "\t\t\tlocus_tag\t"...), r, g)
		dst = appendTableIntervals(append(dst, '\n'), "CDS", span, len(r.Bases))
		dst = append(dst, "\t\t\tproduct\t"+product+"\n"...)
		// NCBI restricts the letters and length of a protein_id, so it is never made from the record's name.
		dst = o.appendLocusTag(append(dst, "\t\t\tprotein_id\tgnl|genewren|"...), r, g)
		if codonStart != 1 {
			dst = appendInt(dst, "\n\t\t\tcodon_start\t", codonStart)
		}
		dst = appendInt(dst, "\n\t\t\ttransl_table\t", r.Table)
		dst = o.AppendID(append(dst, "\n\t\t\tnote\tID="...), r, g)
		dst = append(appendProbabilities(dst, ' ', g), '\n')
	}
	return dst
}

// appendTableIntervals appends a feature's place from its 5' to its 3' end, on
// two lines if it crosses the origin.
func appendTableIntervals(dst []byte, key string, s feature.Span, length int) []byte {
	ends := []int{s.Start, s.End}
	if s.End > length {
		ends = []int{s.Start, length, 1, s.End - length}
	}
	if s.Reverse {
		slices.Reverse(ends)
	}
	for i := 0; i < len(ends); i += 2 {
		if s.NoStart && i == 0 {
			dst = append(dst, '<')
		}
		dst = append(appendInt(dst, "", ends[i]), '\t')
		if s.NoStop && i+2 == len(ends) {
			dst = append(dst, '>')
		}
		dst = appendInt(dst, "", ends[i+1])
		if i == 0 {
			dst = append(append(dst, '\t'), key...)
		}
		dst = append(dst, '\n')
	}
	return dst
}
