package annotation

import (
	"math"
	"strconv"
)

// TSV writes a table with a row for each gene.
func TSV(o Options) Format {
	header := "id\tseqid\tstart\tend\tstrand\tlength\tpartial\tstart_codon\ttable\tprobability\tstart_probability"
	if o.LocusTag != "" {
		header += "\tlocus_tag"
	}
	return Format{Name: "tsv", Extension: ".tsv", Header: header + "\n", Append: o.appendTSV}
}

func (o Options) appendTSV(dst []byte, r *Record) []byte {
	for i := range r.Genes {
		g := &r.Genes[i]
		dst = AppendTSVField(dst, o.Prefix+r.Name+"_"+strconv.Itoa(g.Number))
		dst = AppendTSVField(append(dst, '\t'), r.Name)
		dst = appendInt(dst, "\t", g.Start)
		dst = appendInt(dst, "\t", g.End)
		dst = append(dst, '\t', g.Strand())
		dst = appendInt(dst, "\t", g.End-g.Start+1)
		dst = append(append(dst, '\t'), g.PartialEnds()...)
		startProbability := g.StartProbability
		if g.NoStart {
			dst, startProbability = append(dst, "\tNA"...), math.NaN()
		} else {
			dst = g.AppendStartCodon(append(dst, '\t'), r.Bases)
		}
		dst = appendInt(dst, "\t", r.Table)
		dst = appendFixed(dst, "\t", g.Probability, o.Precision)
		dst = appendFixed(dst, "\t", startProbability, o.Precision)
		if o.LocusTag != "" {
			dst = o.appendLocusTag(append(dst, '\t'), r, g)
		}
		dst = append(dst, '\n')
	}
	return dst
}

// Contigs writes a table with a row for each record.
func Contigs(o Options) Format {
	return Format{
		Name: "contigs", Extension: ".contigs.tsv",
		Header: "seqid\tlength\tgc\tgenes\tcoding_density\ttable\n",
		Append: func(dst []byte, r *Record) []byte {
			dst = appendInt(AppendTSVField(dst, r.Name), "\t", len(r.Bases))
			dst = appendFixed(dst, "\t", GC(r.Bases), o.Precision)
			dst = appendInt(dst, "\t", len(r.Genes))
			dst = appendFixed(dst, "\t", float64(r.CodingBases())/float64(len(r.Bases)), o.Precision)
			return append(appendInt(dst, "\t", r.Table), '\n')
		},
	}
}
