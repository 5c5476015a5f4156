package annotation

import (
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestGFF3RoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := fixture()[1]
		record.Name = rapid.StringN(1, 20, -1).Draw(t, "name")
		features, err := ReadGFF3(strings.NewReader(render(GFF3(Options{}), record) + render(GFF3Sequences(), record)))
		if err != nil || len(features) != len(record.Genes) {
			t.Fatalf("got %+v, %v", features, err)
		}
		f, g := features[0], record.Genes[0]
		if f.Seqid != record.Name || f.Attribute("ID") != record.Name+"_1" || f.Start != g.Start || f.End != g.End || f.Strand != '-' {
			t.Fatalf("got %+v", f)
		}
	})
}

func TestReadGFF3KeepsAStrayPercentSign(t *testing.T) {
	features, err := ReadGFF3(strings.NewReader("50%GC%\t.\tCDS\t1\t9\t.\t+\t2\tID=a%3B; note=5%\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if f := features[0]; f.Seqid != "50%GC%" || f.Phase != 2 || f.Attribute("ID") != "a;" || f.Attribute("note") != "5%" {
		t.Errorf("got %+v", f)
	}
}

func TestReadGFF3TakesAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(render(GFF3(Options{}), fixture()[0]), "\n", end)
		features, err := ReadGFF3(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil || len(features) != 5 || features[4].Line != 7 {
			t.Errorf("%q: got %+v, %v", end, features, err)
		}
	}
}

func TestReadGFF3NamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n":                            "empty",
		">c1\nACGT\n":                   "line 1: this is FASTA",
		"LOCUS       c1\n":              "line 1: this is GenBank",
		"# a\nc . CDS 1 9 . + 0 ID=a\n": "line 2: GFF3 has 9 columns",
		"c\t.\tCDS\t9\t1\t.\t+\t0\t.":   "start ≤ end",
		"c\t.\tCDS\t1\t9\t.\t-1\t0\t.":  "strand",
		"c\t.\tCDS\t1\t9\t.\t+\t3\t.":   "phase",
	} {
		if _, err := ReadGFF3(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
