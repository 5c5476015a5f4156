package dataset

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// folderOf writes files, given as path and content in turn.
func folderOf(t *testing.T, files ...string) string {
	folder := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(folder, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func list(t *testing.T, folder string, without int) []Entry {
	entries, err := List(folder, without)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestGenomesWithoutAnAccessionAreLeftOut(t *testing.T) {
	files := []string{"sources.tsv", "path\torganism\taccession\n" +
		"training/a\tA\tNC_000913.3\ntraining/b\tB\tunknown\ntraining/c\tC\tIMG:2513237111\r\n" +
		"training/d\tD\t-\t41.0\ntraining/e\tE\n", "small/g", ""}
	for _, name := range "abcdef" {
		files = append(files, "training/"+string(name), "")
	}
	var kept string
	for _, e := range list(t, folderOf(t, files...), NoFold) {
		kept += filepath.Base(e.Path)
	}
	if kept != "acf" {
		t.Errorf("kept %q", kept)
	}
}

func TestAFoldLeavesOutWholeGenera(t *testing.T) {
	folder := folderOf(t,
		"sources.tsv", "reference/ecoli\tEscherichia coli K-12\tU1\nannotated/sar11\tCandidatus Pelagibacter ubique\tU2\n",
		"reference/ecoli", "", "annotated/sar11", "", "phages/enterobacteria_phage_n4.fna", "",
		"phages/pelagibacter_phage.fna", "", "training/bacillus_a.fna", "", "training/vibrio_b.fna", "")
	all := list(t, folder, NoFold)
	var genera []string
	for _, e := range all {
		genera = append(genera, e.Genus)
	}
	if got := strings.Join(genera, " "); got != "escherichia pelagibacter bacillus vibrio escherichia pelagibacter" {
		t.Errorf("genera %s", got)
	}
	leftOut := 0
	for fold := range Folds {
		kept := list(t, folder, fold)
		leftOut += len(all) - len(kept)
		if slices.ContainsFunc(kept, func(e Entry) bool { return e.Fold() == fold }) {
			t.Errorf("without fold %d: %v", fold, kept)
		}
	}
	if leftOut != len(all) {
		t.Errorf("%d genomes are left out %d times", len(all), leftOut)
	}
	if _, err := List(t.TempDir(), NoFold); err == nil {
		t.Error("an empty folder is accepted")
	}
}

func TestRead(t *testing.T) {
	read := func(table, rows string) (*Genome, error) {
		folder := folderOf(t, "genome.fna.gz", ">a\nACGTACGTAC\n>b\nACGTACGTACGT\n", "table", table, "genes.tsv", "seqid\n"+rows)
		return Entry{Path: folder}.Read()
	}
	g, err := read("4\n", "a\t1\t9\t+\tcds\tp\tgene=x;homology\nb\t10\t3\t-\ttrna\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []Row{{0, 1, 9, false, "cds", "p", "gene=x;homology"}, {1, 10, 15, true, "trna", "", ""}}
	if g.Table != 4 || len(g.Records) != 2 || !reflect.DeepEqual(g.Rows, want) {
		t.Errorf("got %+v", g)
	}
	name, _ := g.Rows[0].Note("gene")
	_, flagged := g.Rows[0].Note("homology")
	if _, absent := g.Rows[0].Note("gen"); name != "x" || !flagged || absent {
		t.Errorf("notes: %q, %t, %t", name, flagged, absent)
	}
	for _, bad := range [][2]string{{"7", ""}, {"11", "c\t1\t9\t+\tcds\n"}, {"11", "a\tx\t9\t+\tcds\n"}} {
		if _, err := read(bad[0], bad[1]); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}
