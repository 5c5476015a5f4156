package samples

import (
	"os"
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

func TestNoRowOfASheetIsLost(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.fna", "my genome.fna", "#b.fna", "x,y.fna"} {
		must(t, os.WriteFile(name, nil, 0o666))
	}
	for text, want := range map[string]string{
		"path\tname\tnotes\na.fna\tA\t\"wild\" type\na.fna\tB\t5\" plate\n":         "A=a.fna|B=a.fna",
		"#sample\tpath\n#1\ta.fna\n# old\ta.fna\n#2\tabsent.fna\n#note\nB\ta.fna\n": "#1=a.fna|#2=absent.fna|B=a.fna",
		"a.fna\nmy genome.fna\n":                                        "a=a.fna|my genome=my genome.fna",
		"#listed today\n#b.fna,\n\"x,y.fna\",\nno such.fna\n":           "#b=#b.fna|x,y=x,y.fna|no such=no such.fna",
		"#listed today\nA  my genome.fna\n#B a.fna remark\n":            "A=my genome.fna|#B=a.fna",
		"sep=,\nA,x,y.fna\nB b,a.fna,one;two\n":                         "A=x,y.fna|B b=a.fna",
		"name,contigs,path\nA,12,a.fna\nname,contigs,path\nB,3,a.fna\n": "A=a.fna|B=a.fna",
		"genome;path\nA;a.fna\n":                                        "A=a.fna",
		"A\ta.fna\nname\tpath\nB\ta.fna\n":                              "A=a.fna|name=path|B=a.fna",
	} {
		samples, err := ReadSheet(strings.NewReader(text), "s")
		var got []string
		for _, sample := range samples {
			got = append(got, sample.Name+"="+sample.Path)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func FuzzReadSheet(f *testing.F) {
	for _, seed := range []string{"name,path\n#1,\"a\nb\"\n", "a b c\r\n", "path\n\"a\",\n", "#\n;\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		samples, err := ReadSheet(strings.NewReader(text), "s")
		if err == nil && (len(samples) == 0 || slices.ContainsFunc(samples, func(s Sample) bool { return s.Name == "" || s.Path == "" })) {
			t.Errorf("got %q", samples)
		}
	})
}

func TestBadSampleTables(t *testing.T) {
	for text, want := range map[string]string{
		"name\tpath\n":           "s: lists no samples",
		"caf\xe9\ta.fa\n":        "s:1: this is not UTF-8",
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
