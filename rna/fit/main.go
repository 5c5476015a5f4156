// Command fit writes the library of RNA gene models that package rna embeds.
//
//	go run ./rna/fit -data DIR [-without FOLD] -o rna/library.bin
package main

import (
	"flag"
	"log"
	"os"

	"genewren/internal/dataset"
	"genewren/internal/embedded"
	"genewren/rna/internal/layout"
)

// fitters make the sections of the library.
var fitters = [layout.Sections]func(*data) ([]byte, error){
	layout.RRNA:  fitRRNA,
	layout.TRNA:  fitTRNA,
	layout.TmRNA: fitTmRNA,
}

func main() {
	log.SetFlags(0)
	folder := flag.String("data", "", "folder of genomes, with Rfam's seed alignments in rna/")
	without := flag.Int("without", dataset.NoFold, "leave out this fold of genera")
	output := flag.String("o", "", "library to write")
	only := flag.Int("only", -1, "fit just this section (0 rRNA, 1 tRNA, 2 tmRNA), and keep the others of the library at -o")
	flag.Parse()
	if *folder == "" || *output == "" || *only >= layout.Sections || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*folder, *without, *only, *output); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, without, only int, output string) error {
	sections := make([][]byte, layout.Sections)
	if only >= 0 {
		old, err := os.ReadFile(output)
		if err != nil {
			return err
		}
		_, kept, err := embedded.Split(layout.Header, string(old))
		if err != nil {
			return err
		}
		for i, s := range kept {
			sections[i] = []byte(s)
		}
	}
	d, err := readData(folder, without)
	if err != nil {
		return err
	}
	for i, fit := range fitters {
		if fit != nil && (only < 0 || only == i) {
			if sections[i], err = fit(d); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(output, embedded.Join(layout.Header, sections...), 0o666)
}
