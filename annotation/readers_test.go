package annotation

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each format is read here by the program that its users give it to.

// plainFASTA returns the records as an input file would hold them.
func plainFASTA(records []*Record) string {
	var text strings.Builder
	for _, r := range records {
		topology := ""
		if r.Circular {
			topology = " [topology=circular]"
		}
		fmt.Fprintf(&text, ">%s%s\n%s\n", r.Name, topology, r.Bases)
	}
	return text.String()
}

func TestGenomeToolsValidatesGFF3(t *testing.T) {
	w := needing(t, "gt")
	records, o := awkwardFixture(), Options{Prefix: "s=1;", LocusTag: "ABC"}
	w.write("genes.gff", render(GFF3(o), records...))
	w.write("with_fasta.gff", render(GFF3(o), records...)+render(GFF3Sequences(), records...))
	w.write("no_records.gff", render(GFF3(o)))
	for _, name := range []string{"genes.gff", "with_fasta.gff", "no_records.gff"} {
		if got := w.run("gt", "gff3validator", name); !strings.Contains(got, "input is valid GFF3") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestBiopythonReadsGenBank(t *testing.T) {
	// Debian installs Biopython for its own Python, which need not be first on PATH.
	pythons := []string{"python3", "/usr/bin/python3"}
	found := slices.IndexFunc(pythons, func(python string) bool { return exec.Command(python, "-c", "import Bio").Run() == nil })
	if found < 0 {
		t.Skip("Biopython is not installed")
	}
	w := needing(t)
	script, err := filepath.Abs("testdata/genbank_proteins.py")
	if err != nil {
		t.Fatal(err)
	}
	records := awkwardFixture()
	w.write("genes.gbk", render(GenBank(Options{}), records...))

	var want strings.Builder
	proteins := fixtureProteins
	for _, r := range records {
		for _, g := range r.Genes {
			fmt.Fprintf(&want, "%[1]s %[1]s_%[2]d %[3]s %[3]s\n", r.Name, g.Number, proteins[0])
			proteins = proteins[1:]
		}
	}
	if got := w.run(pythons[found], "-X", "utf8", script, "genes.gbk"); got != want.String() {
		t.Errorf("got\n%swant\n%s", got, &want)
	}
}

func TestTbl2asnReadsFeatureTable(t *testing.T) {
	for _, tag := range []string{"", "ABC"} {
		t.Run("locus tag "+tag, func(t *testing.T) {
			w := needing(t, "tbl2asn")
			w.write("genes.fsa", plainFASTA(fixture()))
			w.write("genes.tbl", render(FeatureTable(Options{LocusTag: tag}), fixture()...))
			w.run("tbl2asn", "-i", "genes.fsa", "-M", "n", "-V", "vb", "-a", "r10k", "-l", "paired-ends", "-j", "[organism=Escherichia coli] [gcode=11]")
			for line := range strings.Lines(w.read("genes.val")) {
				if strings.Contains(line, "Partial") || strings.Contains(line, "ERROR: valid [SEQ_FEAT.") {
					t.Error(line)
				}
			}
			var got []string
			for _, rest := range strings.Split(w.read("genes.gbf"), `/translation="`)[1:] {
				protein, _, _ := strings.Cut(rest, `"`)
				got = append(got, strings.Join(strings.Fields(protein), ""))
			}
			if !slices.Equal(got, fixtureProteins) {
				t.Errorf("tbl2asn translates the genes as %q", got)
			}
		})
	}
}

func TestBedtoolsReadsBED(t *testing.T) {
	w := needing(t, "bedtools")
	records := awkwardFixture()[:6]
	w.write("genome.fna", plainFASTA(records))
	w.write("genes.bed", render(BED(Options{}), records...))
	w.run("bedtools", "merge", "-i", "genes.bed") // refuses a file that is not sorted

	genes := sequencesOf(render(Nucleotides(Options{}), records...))
	ring := genes[10]
	want := slices.Concat(genes[:10], []string{ring[2:], ring[:2], ring[:2], ring[2:]}, genes[12:])
	if got := sequencesOf(w.run("bedtools", "getfasta", "-s", "-fi", "genome.fna", "-bed", "genes.bed")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
