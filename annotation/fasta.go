package annotation

import (
	"slices"
)

// fastaWidth is the number of letters on a line of FASTA.
const fastaWidth = 60

// Proteins writes each gene's translation as FASTA.
func Proteins(o Options) Format {
	return Format{Name: "proteins", Extension: ".faa", Append: o.geneFASTA((*Record).appendProtein, 3)}
}

// Nucleotides writes each gene's bases as FASTA, from 5' to 3', stop codon included.
func Nucleotides(o Options) Format {
	return Format{Name: "nucleotides", Extension: ".ffn", Append: o.geneFASTA((*Record).appendBases, 1)}
}

func (o Options) geneFASTA(appendLetters func(*Record, []byte, *Gene) []byte, basesPerLetter int) func([]byte, *Record) []byte {
	return func(dst []byte, r *Record) []byte {
		// Growing once spares a chromosome's megabytes many copies.
		const usualHeader = 120
		size := 0
		for i := range r.Genes {
			letters := (r.Genes[i].End - r.Genes[i].Start) / basesPerLetter
			size += usualHeader + 2*len(r.Name) + letters + letters/fastaWidth
		}
		dst = slices.Grow(dst, size)
		for i := range r.Genes {
			g := &r.Genes[i]
			dst = o.AppendID(append(dst, '>'), r, g)
			dst = append(append(dst, " seqid="...), r.Name...)
			dst = appendInt(dst, " start=", g.Start)
			dst = appendInt(dst, " end=", g.End)
			dst = append(append(dst, " strand="...), g.Strand())
			dst = append(append(dst, " partial="...), g.PartialEnds()...)
			dst = appendInt(dst, " table=", r.Table)
			dst = appendProbabilities(dst, ' ', g)
			if o.LocusTag != "" {
				dst = o.appendLocusTag(append(dst, " locus_tag="...), r, g)
			}
			dst = append(dst, '\n')
			dst = breakLines(appendLetters(r, dst, g), len(dst), fastaWidth)
		}
		return dst
	}
}
