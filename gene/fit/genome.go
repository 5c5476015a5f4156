package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"genewren/codon"
	"genewren/fasta"
	"genewren/gene"
)

func readGenome(path string) (*gene.Genome, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	g, sequence := &gene.Genome{Name: strings.TrimSuffix(filepath.Base(path), ".fna.gz")}, path
	if info.IsDir() {
		sequence = filepath.Join(path, "genome.fna.gz")
	}
	records, err := fasta.ReadFile(sequence)
	if err != nil {
		return nil, err
	}
	index := map[string]int{}
	for i, record := range records {
		g.Records, index[record.Name] = append(g.Records, record.Bases), i
	}
	if !info.IsDir() {
		return g, nil
	}

	table, err := os.ReadFile(filepath.Join(path, "table"))
	if err != nil {
		return nil, err
	}
	g.Table, _ = strconv.Atoi(strings.TrimSpace(string(table)))
	if _, err := codon.Table(g.Table); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := readFeatures(g, filepath.Join(path, "genes.tsv"), index); err != nil {
		return nil, err
	}
	if err := readFeatures(g, filepath.Join(path, "verified.tsv"), index); !errors.Is(err, fs.ErrNotExist) {
		return g, err
	}
	return g, nil
}

var kinds = map[string]gene.FeatureKind{
	"cds": gene.ProteinGene, "hypothetical": gene.ProteinGene, "pseudo": gene.Pseudogene, "rna": gene.RNAGene,
}

// readFeatures takes rows without a kind for verified starts.
func readFeatures(g *gene.Genome, path string, records map[string]int) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		f := gene.Feature{Kind: gene.VerifiedStart}
		var seqid, strand string
		_, err := fmt.Sscan(line, &seqid, &f.Start, &f.End, &strand)
		record, known := records[seqid]
		if columns := strings.Split(line, "\t"); known && len(columns) > 4 {
			f.Kind, known = kinds[columns[4]]
		}
		if err != nil || !known || f.Start < 1 {
			return fmt.Errorf("%s:%d: not a feature of the genome", path, i+2)
		}
		if f.End < f.Start { // some sources write a gene across the origin this way
			f.End += len(g.Records[record])
		}
		f.Record, f.Reverse = record, strand == "-"
		g.Annotation = append(g.Annotation, f)
	}
	return nil
}
