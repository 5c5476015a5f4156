package samples

import (
	"slices"
	"strings"
	"testing"
)

func TestFromPaths(t *testing.T) {
	samples, err := FromPaths([]string{"/d/GCF_1.2.fna.gz", "/d/a/genome.fa", "/d/b/x/Genome.fasta", "/d/c/x/genome.FA.txt", "/d/v1.0", "-"})
	must(t, err)
	var got []string
	for _, sample := range samples {
		got = append(got, sample.Name)
	}
	if want := []string{"GCF_1.2", "a_genome", "b_x_Genome", "c_x_genome", "v1.0", "stdin"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := FromPaths([]string{"a.fa", "a.fna"}); err == nil || !strings.Contains(err.Error(), "--samples") {
		t.Errorf("two files of one name: %v", err)
	}
}

func TestSampleTablesAsPeopleSaveThem(t *testing.T) {
	want := []Sample{{"one", "d/one.fa"}, {"two", "d/two.fa"}}
	for _, text := range []string{
		"one\td/one.fa\ntwo\td/two.fa",
		"name\tpath\r\none\td/one.fa\r\n\r\n two \t d/two.fa\t\r\n\t\r\n",
		"one,d/one.fa\rtwo,d/two.fa\r",
		"Isolates;;\n\"Sample ID\";Note;File\none;\"a, b\";d/one.fa\ntwo;;d/two.fa\n",
		"path,name\nd/one.fa,one\nd/two.fa, \"two\"\n",
		"# made by hand\none   d/one.fa\ntwo d/two.fa \n# the end, really\n",
		"d/one.fa\nd/two.fa\n",
		"path\nd/one.fa\nd/two.fa\n",
	} {
		if got, err := ReadSheet(strings.NewReader(text), "s"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestBadSampleTables(t *testing.T) {
	for text, want := range map[string]string{
		"name\tpath\n":           "s: lists no samples",
		"# nothing\n":            "s: lists no samples",
		"a\ta.fa\nb\nc\tc.fa\n":  "s:2: want a name and a path",
		"a\ta.fa\n\nA\tb.fa\n":   `s:3: the name "A" is also on line 1`,
		"../a\ta.fa\nb\tb.fa\n":  `s:1: "../a" cannot be part of a file's name`,
		"a\ta.fa\n\tb.fa\nc\tc.": "s:2: want a name and a path",
	} {
		if _, err := ReadSheet(strings.NewReader(text), "s"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
