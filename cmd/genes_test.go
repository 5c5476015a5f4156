package cmd

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"genewren/annotation"
	"genewren/codon"
	"genewren/fasta"
)

// These tests run genes on awkward but ordinary assemblies made from the
// example genome. They edit gatA, a gene of 1476 bases on the plus strand.
const (
	gatAStart, gatAEnd = 2108, 3583
	gatAMiddle         = gatAStart - 1 + 600 // bases before its codon 201
	excerptBases       = 120_000
)

func exampleBases(t *testing.T) string {
	records, err := fasta.ReadFile("../examples/ctrachomatis.fna.gz")
	if err != nil {
		t.Fatal(err)
	}
	return string(records[0].Bases)
}

// calledGene is a CDS row and its protein.
type calledGene struct {
	annotation.Row
	row, protein string
}

func (g calledGene) partial() bool { return g.Attribute("partial") == "true" }

func callGenes(t *testing.T, input string, flags ...string) (genes []calledGene) {
	t.Helper()
	proteinPath := filepath.Join(t.TempDir(), "genes.faa")
	command := exec.Command("genewren", append([]string{"genes", "--proteins", proteinPath}, flags...)...)
	var messages strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &messages
	gff, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &messages)
	}
	features, err := annotation.ReadRows(bytes.NewReader(gff))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(proteinPath)
	rows, proteins := strings.Split(string(gff), "\n"), strings.Split(string(text), ">")[1:]
	for _, feature := range features {
		if feature.Type == "CDS" {
			_, protein, _ := strings.Cut(proteins[len(genes)], "\n")
			genes = append(genes, calledGene{feature, rows[feature.Line-1], strings.ReplaceAll(protein, "\n", "")})
		}
	}
	return genes
}

func geneEndingAt(t *testing.T, genes []calledGene, end int) calledGene {
	t.Helper()
	i := slices.IndexFunc(genes, func(g calledGene) bool { return g.End == end && g.Strand == '+' })
	if i < 0 {
		t.Fatalf("none of %d genes ends at %d", len(genes), end)
	}
	return genes[i]
}

func eachOf(genes []calledGene, value func(calledGene) string) (values []string) {
	for _, g := range genes {
		values = append(values, value(g))
	}
	return values
}

func geneRows(genes []calledGene) []string {
	return eachOf(genes, func(g calledGene) string { return g.row })
}

// contigsOf cuts bases into records of a length, numbered from first.
func contigsOf(bases string, length, first int) string {
	var text strings.Builder
	for ; len(bases) >= length; bases, first = bases[length:], first+1 {
		fmt.Fprintf(&text, ">p%d\n%s\n", first, bases[:length])
	}
	return text.String()
}

func TestGenesOfOneShortRecord(t *testing.T) {
	genes := callGenes(t, exampleBases(t)[gatAStart-301:gatAEnd+300])
	if g := geneEndingAt(t, genes, 300+1476); g.Start != 301 || !strings.HasPrefix(g.protein, "MYRKSALELRDAVVN") {
		t.Errorf("got %s\n%s", g.row, g.protein)
	}
}

func TestGenesEndAtGaps(t *testing.T) {
	bases := exampleBases(t)[:excerptBases]
	input := ">c\n" + bases[:gatAMiddle] + strings.Repeat("N", 300) + bases[gatAMiddle:]
	genes := callGenes(t, input)
	if first, second := geneEndingAt(t, genes, gatAMiddle), geneEndingAt(t, genes, gatAEnd+300); !first.partial() || second.Start <= gatAMiddle+300 {
		t.Errorf("the halves are\n%s\n%s", first.row, second.row)
	}
	if slices.ContainsFunc(genes, func(g calledGene) bool { return g.Start <= gatAMiddle+300 && g.End > gatAMiddle }) {
		t.Error("a gene enters the gap")
	}
	if closed := callGenes(t, input, "--closed"); len(closed) < 80 || slices.ContainsFunc(closed, calledGene.partial) {
		t.Errorf("--closed gives %d genes, or a partial one", len(closed))
	}
}

func TestGenesBetweenThousandsOfGaps(t *testing.T) {
	var scaffold strings.Builder
	for piece := range slices.Chunk([]byte(exampleBases(t)[:300_000]), 150) {
		scaffold.WriteString(string(piece) + strings.Repeat("N", 60))
	}
	if genes := callGenes(t, scaffold.String()); len(genes) < 1000 {
		t.Errorf("%d genes in 2000 pieces", len(genes))
	}
}

func TestGenesTranslateAmbiguousCodons(t *testing.T) {
	bases := exampleBases(t)[:excerptBases]
	g := geneEndingAt(t, callGenes(t, bases[:gatAMiddle]+"GGNNNNYTRRAY"+bases[gatAMiddle+12:]), gatAEnd)
	if got := g.protein[(gatAMiddle-g.Start+1)/3:][:4]; got != "GXLX" {
		t.Errorf("GGN NNN YTR RAY reads %s", got)
	}
}

func TestGenesOfACircleInAnyRotation(t *testing.T) {
	bases := exampleBases(t)[:excerptBases]
	proteins := func(genes []calledGene) []string {
		return slices.Sorted(slices.Values(eachOf(genes, func(g calledGene) string { return g.protein })))
	}
	want := proteins(callGenes(t, bases, "--circular"))
	for _, origin := range []int{gatAStart - 1, gatAMiddle} {
		genes := callGenes(t, ">c [topology=circular]\n"+bases[origin:]+bases[:origin])
		if !slices.Equal(proteins(genes), want) || slices.ContainsFunc(genes, calledGene.partial) {
			t.Errorf("other proteins, or partial ones, with the origin at %d", origin+1)
		}
		if origin == gatAMiddle {
			geneEndingAt(t, genes, excerptBases+gatAEnd-origin)
		}
	}
}

func TestGenesObeyAStatedTable(t *testing.T) {
	bases := exampleBases(t)[:excerptBases]
	input := bases[:gatAMiddle] + "TGA" + bases[gatAMiddle+3:]
	for _, mode := range []string{"single", "meta"} {
		for table, want := range map[string]byte{"4": 'W', "25": 'G'} {
			g := geneEndingAt(t, callGenes(t, input, "--mode", mode, "--table", table), gatAEnd)
			if got := g.protein[(gatAMiddle-g.Start+1)/3]; got != want || g.Attribute("transl_table") != table {
				t.Errorf("mode %s, table %s: TGA reads %c in %s", mode, table, got, g.row)
			}
		}
	}
}

func TestGenesFiltersKeepTheOtherRows(t *testing.T) {
	input := contigsOf(exampleBases(t)[:excerptBases], 5000, 0)
	all := callGenes(t, input)
	for flags, drops := range map[string]func(calledGene) bool{
		"--complete-only":  calledGene.partial,
		"--min-length=600": func(g calledGene) bool { return g.End-g.Start+1 < 600 },
		"--min-probability=0.95005": func(g calledGene) bool { // between two printed values
			p, _ := strconv.ParseFloat(g.Attribute("probability"), 64)
			return p < 0.95005
		},
	} {
		want := slices.DeleteFunc(slices.Clone(all), drops)
		if got := callGenes(t, input, flags); len(want) == len(all) || !slices.Equal(geneRows(got), geneRows(want)) {
			t.Errorf("%s keeps %d of %d genes, want %d", flags, len(got), len(all), len(want))
		}
	}
	if more := callGenes(t, input, "--min-probability=0.01"); len(more) <= len(all) {
		t.Errorf("a low threshold gives %d genes, the default %d", len(more), len(all))
	}
}

func TestGenesAreTheSameInShardsAndOnAnyThreads(t *testing.T) {
	bases := exampleBases(t)[:400_000]
	input := contigsOf(bases, 2000, 0)
	for _, mode := range []string{"single", "meta"} {
		want := geneRows(callGenes(t, input, "--mode", mode, "-j", "1"))
		if got := geneRows(callGenes(t, input, "--mode", mode, "-j", "7")); len(want) < 300 || !slices.Equal(got, want) {
			t.Errorf("mode %s: 7 threads give other genes", mode)
		}
		if mode == "meta" {
			first := callGenes(t, contigsOf(bases[:74_000], 2000, 0), "--mode", mode)
			second := callGenes(t, contigsOf(bases[74_000:], 2000, 37), "--mode", mode)
			if !slices.Equal(geneRows(append(first, second...)), want) {
				t.Error("shards give other genes")
			}
		}
	}
}

func TestGenesMirrorOnTheOppositeStrand(t *testing.T) {
	bases := exampleBases(t)[:excerptBases]
	proteins := func(bases string) []string {
		genes := callGenes(t, contigsOf(bases, 2000, 0), "--mode", "meta")
		return slices.Sorted(slices.Values(eachOf(genes, func(g calledGene) string { return g.protein })))
	}
	if want := proteins(bases); len(want) < 100 || !slices.Equal(proteins(string(codon.ReverseComplement(nil, []byte(bases)))), want) {
		t.Error("the opposite strand gives other proteins")
	}
}

func TestGenesAreRareInNoiseAndRepeats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := make([]byte, 300_000)
	for i := range noise {
		noise[i] = "ACGT"[random.IntN(4)]
	}
	if genes := callGenes(t, string(noise)); len(genes) > 15 {
		t.Errorf("%d genes in 300 kb of noise", len(genes))
	}
	for _, unit := range []string{"ATG", "ATGTATAGA", "A", "N"} {
		if genes := callGenes(t, ">c\nTAA"+strings.Repeat(unit, 90_000/len(unit))+"TAA"); len(genes) > 0 {
			t.Errorf("a repeat of %s is called: %s", unit, genes[0].row)
		}
	}
}
