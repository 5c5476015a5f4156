package main

import (
	"slices"

	"genewren/internal/dataset"
	"genewren/rna/internal/dna"
)

// An annotationAt returns the row of a kind that shares half of the shorter with bases start to end-1 of a strand.
type annotationAt func(kind string, start, end int) *dataset.Row

// eachStrand visits both strands of each record.
func eachStrand(g *dataset.Genome, visit func(*dna.Strand, annotationAt)) {
	var record dna.Record
	for index, bases := range g.Records {
		record.Encode(bases)
		for _, s := range []*dna.Strand{&record.Forward, &record.Reverse} {
			reverse := s == &record.Reverse
			visit(s, func(kind string, start, end int) *dataset.Row {
				if reverse {
					start, end = s.Len-end, s.Len-start
				}
				for i := range g.Rows {
					r := &g.Rows[i]
					if 2*(min(end, r.End)-max(start, r.Start-1)) >= min(end-start, r.End-r.Start+1) &&
						r.Record == index && r.Reverse == reverse && r.Kind == kind {
						return r
					}
				}
				return nil
			})
		}
	}
}

// annotates reports whether a genome's annotation lists genes of a kind.
func annotates(g *dataset.Genome, kind string) bool {
	return slices.ContainsFunc(g.Rows, func(r dataset.Row) bool { return r.Kind == kind })
}
