package main

import (
	"genewren/feature"
	"genewren/internal/dataset"
)

// readGenome keeps what the fit uses of a genome of the data folder.
func readGenome(e dataset.Entry) (*Genome, error) {
	read, err := e.Read()
	if err != nil {
		return nil, err
	}
	g := &Genome{Records: read.Records, Table: read.Table}
	for _, row := range read.Rows {
		f := Feature{Span: feature.Span{Start: row.Start, End: row.End, Reverse: row.Reverse}, Record: row.Record, Kind: RNAGene}
		switch row.Kind {
		case "cds", "hypothetical":
			f.Kind, f.Named = ProteinGene, row.Kind == "cds"
		case "pseudo":
			f.Kind = Pseudogene
		}
		g.Annotation = append(g.Annotation, f)
	}
	return g, nil
}
