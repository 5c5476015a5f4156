package annotation

import (
	"cmp"
	"slices"
	"strings"

	"genewren/feature"
)

// CDS is a coding sequence of any annotation, in the coordinates of a gene call.
type CDS struct {
	feature.Feature
	Seqid             string
	ID                string
	Name              string // the gene's symbol or locus tag, if it has one
	StatedProbability string // as the file has it; empty if it has none
	Pseudo            bool
}

// Annotation holds the coding sequences of a GFF3 file.
type Annotation struct {
	Genes   []CDS          // ordered by record, as first seen, then by Start
	Circles map[string]int // the length of each record known to be circular
}

// NewAnnotation gathers coding sequences from features as NCBI, Prokka,
// Prodigal and genewren write them. Rows that share an ID become one gene.
func NewAnnotation(features []Feature) *Annotation {
	a := &Annotation{Circles: map[string]int{}}
	type identity struct {
		seqid, kind, id string
		strand          byte
	}
	var genes [][]*Feature
	index := map[identity]int{}
	rank, furthest := map[string]int{}, map[string]int{}
	for i := range features {
		f := &features[i]
		if _, seen := rank[f.Seqid]; !seen {
			rank[f.Seqid] = len(rank)
		}
		furthest[f.Seqid] = max(furthest[f.Seqid], f.End)
		if f.Type != "CDS" && f.Type != "pseudogene" {
			if f.Attribute("Is_circular") == "true" {
				a.Circles[f.Seqid] = f.End
			}
			continue
		}
		key := identity{f.Seqid, f.Type, f.Attribute("ID"), f.Strand}
		if at, seen := index[key]; seen && key.id != "" {
			genes[at] = append(genes[at], f)
		} else {
			index[key] = len(genes)
			genes = append(genes, []*Feature{f})
		}
	}
	for _, rows := range genes {
		seqid := rows[0].Seqid
		a.Genes = append(a.Genes, a.join(rows, cmp.Or(a.Circles[seqid], furthest[seqid])))
	}
	slices.SortStableFunc(a.Genes, func(x, y CDS) int {
		return cmp.Or(rank[x.Seqid]-rank[y.Seqid], x.Start-y.Start)
	})
	return a
}

// join makes one gene of the rows that a frameshift, an intron or the origin separates.
func (a *Annotation) join(rows []*Feature, recordLength int) CDS {
	slices.SortStableFunc(rows, func(x, y *Feature) int { return x.Start - y.Start })
	low, high := rows[0], rows[len(rows)-1]
	span := feature.Span{Start: low.Start, End: high.End, Reverse: low.Strand == '-'}
	const longestFrameshift = 3 // bases skipped
	if low.Start == 1 && high.End == recordLength && high.Start > low.End+1+longestFrameshift {
		a.Circles[low.Seqid] = recordLength
		low, high = high, low
		span.Start, span.End = low.Start, high.End+recordLength
	}

	// NCBI marks an open end with a range, and Prodigal with a digit for each end.
	span.NoStart = low.Attribute("start_range") != "" || strings.HasPrefix(low.Attribute("partial"), "1")
	span.NoStop = high.Attribute("end_range") != "" || strings.HasSuffix(high.Attribute("partial"), "1")
	fivePrime := low
	if span.Reverse {
		span.NoStart, span.NoStop, fivePrime = span.NoStop, span.NoStart, high
	}
	if len(rows) == 1 {
		span = wholeCodons(span, fivePrime.Phase)
	}
	return CDS{
		Feature: feature.Feature{Span: span, Attributes: feature.Attributes{Product: fivePrime.Attribute("product")}},
		Seqid:   low.Seqid, ID: fivePrime.Attribute("ID"),
		Name:              cmp.Or(fivePrime.Attribute("gene"), fivePrime.Attribute("locus_tag"), fivePrime.Attribute("Name")),
		StatedProbability: fivePrime.Attribute("probability"),
		Pseudo:            low.Type == "pseudogene" || low.Attribute("pseudo") == "true" || low.Attribute("pseudogene") != "",
	}
}

// wholeCodons drops the odd bases by which NCBI extends a partial gene to the record's end.
func wholeCodons(s feature.Span, phase int) feature.Span {
	length := s.End - s.Start + 1
	if length < phase+3 {
		return s
	}
	before, after := phase, 0
	if s.NoStop {
		after = (length - phase) % 3
	}
	if s.Reverse {
		before, after = after, before
	}
	s.Start, s.End = s.Start+before, s.End-after
	return s
}
