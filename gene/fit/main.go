// Command fit makes the library that genewren embeds: GC tables, panel and judges.
//
//	go run ./gene/fit -o gene/builtin.bin GENOME...
//
// A genome is a FASTA file, or a folder with genome.fna.gz, table (its genetic
// code) and genes.tsv. That has a header and the columns seqid, start, end, strand
// and kind: cds, hypothetical, pseudo or rna.
// It prints each genome's path and genetic code.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"

	"genewren/gene"
)

func main() {
	output := flag.String("o", "gene/builtin.bin", "file to write")
	flag.Parse()
	if err := fit(*output, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func fit(output string, paths []string) error {
	var genomes []*gene.Genome
	for _, path := range paths {
		g, err := readGenome(path)
		if err != nil {
			return err
		}
		genomes = append(genomes, g)
	}
	if !slices.ContainsFunc(genomes, func(g *gene.Genome) bool { return len(g.Annotation) > 0 }) {
		return errors.New("name at least one annotated genome")
	}
	var library bytes.Buffer
	tables, err := gene.Fit(&library, genomes, runtime.GOMAXPROCS(0))
	if err != nil {
		return err
	}
	for i, path := range paths {
		fmt.Printf("%s\t%d\n", path, tables[i])
	}
	return os.WriteFile(output, library.Bytes(), 0o644)
}
