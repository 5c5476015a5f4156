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
		record.Name = "a" + rapid.StringN(0, 20, -1).Draw(t, "name")
		features, err := ReadRows(strings.NewReader(render(GFF3(Options{}), record) + render(GFF3Sequences(), record)))
		if err != nil || len(features) != len(record.Genes) {
			t.Fatalf("got %+v, %v", features, err)
		}
		f, g := features[0], record.Genes[0]
		if f.Seqid != record.Name || f.Attribute("ID") != record.Name+"_1" || f.Start != g.Start || f.End != g.End || f.Strand != '-' {
			t.Fatalf("got %+v", f)
		}
	})
}

func TestReadRowsKeepsAStrayPercentSign(t *testing.T) {
	features, err := ReadRows(strings.NewReader("50%GC%\t.\tCDS\t1\t9\t.\t+\t2\tID=a%3B; note=5%\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if f := features[0]; f.Seqid != "50%GC%" || f.Phase != 2 || f.Attribute("ID") != "a;" || f.Attribute("note") != "5%" {
		t.Errorf("got %+v", f)
	}
}

func TestReadRowsTakesAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(render(GFF3(Options{}), fixture()[0]), "\n", end)
		features, err := ReadRows(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil || len(features) != 5 || features[4].Line != 7 {
			t.Errorf("%q: got %+v, %v", end, features, err)
		}
	}
}
