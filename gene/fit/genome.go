package main

import (
	"fmt"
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
	g, sequence := new(gene.Genome), path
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
	return g, readFeatures(g, filepath.Join(path, "genes.tsv"), index)
}

var kinds = map[string]gene.FeatureKind{
	"cds": gene.ProteinGene, "hypothetical": gene.ProteinGene, "pseudo": gene.Pseudogene, "rna": gene.RNAGene,
}

func readFeatures(g *gene.Genome, path string, records map[string]int) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		var f gene.Feature
		var seqid, strand, kind string
		_, err := fmt.Sscan(line, &seqid, &f.Start, &f.End, &strand, &kind)
		record, known := records[seqid]
		if known {
			f.Kind, known = kinds[kind]
		}
		if err != nil || !known || f.Start < 1 {
			return fmt.Errorf("%s:%d: not a feature of the genome", path, i+2)
		}
		if f.End < f.Start { // some sources write a gene across the origin this way
			f.End += len(g.Records[record])
		}
		f.Record, f.Reverse, f.Named = record, strand == "-", kind == "cds"
		g.Annotation = append(g.Annotation, f)
	}
	return nil
}
