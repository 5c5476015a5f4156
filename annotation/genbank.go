package annotation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"genewren/feature"
)

const (
	genBankWidth    = 79
	keywordIndent   = "\n            "
	qualifierIndent = "\n                     "
	// The organism and so its division are unknown. The date is fixed so that a run can be repeated byte for byte.
	divisionAndDate = " UNK 01-JAN-1980"
)

// GenBank writes a flat file with each record's genes, translations and bases.
func GenBank(o Options) Format {
	return Format{Name: "genbank", Extension: ".gbk", Append: o.appendGenBank}
}

func (o Options) appendGenBank(dst []byte, r *Record) []byte {
	if len(r.Bases) == 0 {
		return dst
	}
	dst = appendGenBankHeading(dst, r)
	var protein []byte
	for i := range r.Genes {
		g := &r.Genes[i]
		span, codonStart := r.extendToEdges(g.Span)
		tag := string(o.appendLocusTagOrID(nil, r, g))
		for _, key := range []string{"\n     gene            ", "\n     CDS             "} {
			dst = appendGenBankLocation(append(dst, key...), span, len(r.Bases))
			dst = appendQuoted(append(dst, qualifierIndent+"/locus_tag="...), tag)
		}
		// Names are never wrapped: a reader would put a space at the break.
		dst = appendQuoted(append(dst, qualifierIndent+"/protein_id="...), string(o.AppendID(nil, r, g)))
		dst = appendInt(dst, qualifierIndent+"/codon_start=", codonStart)
		dst = appendInt(dst, qualifierIndent+"/transl_table=", r.Table)
		dst = append(dst, qualifierIndent+`/product="`+product+`"`...)
		dst = append(dst, qualifierIndent+`/note="genewren`...)
		dst = append(appendProbabilities(dst, ' ', g), '"')

		protein = append(r.appendProtein(append(protein[:0], `/translation="`...), g), '"')
		for line := range slices.Chunk(protein, genBankWidth-len(qualifierIndent)+1) {
			dst = append(append(dst, qualifierIndent...), line...)
		}
	}
	return append(appendGenBankBases(dst, r.Bases), "\n//\n"...)
}

func appendGenBankHeading(dst []byte, r *Record) []byte {
	// Name and length share columns 13 to 40, and push the rest right if they must.
	dst = append(append(append(dst, "LOCUS       "...), r.Name...), ' ')
	dst = appendPadded(dst, len(r.Bases), 27-utf8.RuneCountInString(r.Name), ' ')
	topology := "linear  "
	if r.Circular {
		topology = "circular"
	}
	dst = append(append(append(dst, " bp    DNA     "...), topology...), divisionAndDate...)

	dst = append(dst, "\nDEFINITION "...)
	column := len("DEFINITION ")
	for word := range strings.FieldsSeq(strings.TrimSuffix(r.Description, ".") + ".") {
		if column+1+len(word) > genBankWidth && column > len("DEFINITION ") {
			dst, column = append(dst, keywordIndent...), len(keywordIndent)-1
		} else {
			dst, column = append(dst, ' '), column+1
		}
		dst, column = append(dst, word...), column+len(word)
	}

	dst = append(append(dst, "\nACCESSION   "...), r.Name...)
	dst = append(append(dst, "\nVERSION     "...), r.Name...)
	dst = append(dst, "\nKEYWORDS    .\nSOURCE      .\n  ORGANISM  ."+keywordIndent+"."...)
	dst = appendInt(dst, "\nFEATURES             Location/Qualifiers\n     source          1..", len(r.Bases))
	return append(dst, qualifierIndent+`/mol_type="genomic DNA"`...)
}

// appendGenBankLocation appends a place such as complement(join(<950..1000,1..39)).
func appendGenBankLocation(dst []byte, s feature.Span, length int) []byte {
	crossesOrigin := s.End > length
	if s.Reverse {
		dst = append(dst, "complement("...)
	}
	if crossesOrigin {
		dst = append(dst, "join("...)
	}
	low, high := s.OpenEnds()
	if low {
		dst = append(dst, '<')
	}
	dst = append(appendInt(dst, "", s.Start), ".."...)
	if crossesOrigin {
		dst = append(appendInt(dst, "", length), ",1.."...)
		s.End -= length
	}
	if high {
		dst = append(dst, '>')
	}
	dst = appendInt(dst, "", s.End)
	if crossesOrigin {
		dst = append(dst, ')')
	}
	if s.Reverse {
		dst = append(dst, ')')
	}
	return dst
}

// appendGenBankBases appends numbered lines of 60 bases, in tens and in lower case.
func appendGenBankBases(dst, bases []byte) []byte {
	dst = append(dst, "\nORIGIN"...)
	for at := 0; at < len(bases); at += 10 {
		if at%60 == 0 {
			dst = appendPadded(append(dst, '\n'), at+1, 9, ' ')
		}
		dst = append(dst, ' ')
		for _, base := range bases[at:min(at+10, len(bases))] {
			dst = append(dst, base|0x20)
		}
	}
	return dst
}
