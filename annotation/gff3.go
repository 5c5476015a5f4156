package annotation

// GFF3Header is the first line of a GFF3 file.
const GFF3Header = "##gff-version 3\n"

// GFF3 writes a CDS row for each gene.
func GFF3(o Options) Format {
	return Format{Name: "gff3", Extension: ".gff", Header: GFF3Header, Append: o.appendGFF3}
}

// GFF3Sequences writes the ##FASTA section that may end a GFF3 file. Names are
// escaped as in column 1, because Roary matches the two as they are written.
func GFF3Sequences() Format {
	return Format{Name: "sequences", Extension: ".fna", Header: "##FASTA\n", Append: func(dst []byte, r *Record) []byte {
		if len(r.Bases) == 0 {
			return dst
		}
		dst = append(AppendGFF3Seqid(append(dst, '>'), r.Name), '\n')
		return breakLines(append(dst, r.Bases...), len(dst), fastaWidth)
	}}
}

// AppendGFF3Region appends the lines that introduce a record, if it has bases.
func AppendGFF3Region(dst []byte, name string, length int, circular bool) []byte {
	if length == 0 {
		return dst
	}
	dst = AppendGFF3Seqid(append(dst, "##sequence-region "...), name)
	dst = append(appendInt(dst, " 1 ", length), '\n')
	if circular {
		// No ID: the record's name may be the ID of another record's gene.
		dst = appendInt(AppendGFF3Seqid(dst, name), "\tgenewren\tregion\t1\t", length)
		dst = append(dst, "\t.\t+\t.\tIs_circular=true\n"...)
	}
	return dst
}

func (o Options) appendGFF3(dst []byte, r *Record) []byte {
	dst = AppendGFF3Region(dst, r.Name, len(r.Bases), r.Circular)
	seqid := AppendGFF3Seqid(make([]byte, 0, 64), r.Name)
	idStem := AppendGFF3Value(AppendGFF3Value(make([]byte, 0, 64), o.Prefix), r.Name)
	for i := range r.Genes {
		g := &r.Genes[i]
		dst = appendInt(append(dst, seqid...), "\tgenewren\tCDS\t", g.Start)
		dst = appendInt(dst, "\t", g.End)
		dst = appendFixed(dst, "\t", g.Probability, probabilityDecimals)
		dst = append(append(dst, '\t', g.Strand()), "\t0\tID="...)
		dst = appendInt(append(dst, idStem...), "_", g.Number)
		if o.LocusTag != "" {
			dst = o.appendLocusTag(append(dst, ";locus_tag="...), r, g)
		}
		dst = appendProbabilities(dst, ';', g)
		dst = appendInt(dst, ";transl_table=", r.Table)
		if !g.NoStart {
			dst = g.AppendStartCodon(append(dst, ";start_codon="...), r.Bases)
		}
		low, high := g.OpenEnds()
		if low || high {
			dst = append(dst, ";partial=true"...)
		}
		if low {
			dst = appendInt(dst, ";start_range=.,", g.Start)
		}
		if high {
			dst = append(appendInt(dst, ";end_range=", g.End), ",."...)
		}
		dst = append(dst, '\n')
	}
	return dst
}
