package annotation

import (
	"strings"
	"testing"
)

// parse reads rows of "seqid type start end strand phase attributes".
func parse(t *testing.T, rows string) *Annotation {
	t.Helper()
	text := GFF3Header
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		f := strings.Fields(row)
		text += strings.Join([]string{f[0], ".", f[1], f[2], f[3], ".", f[4], f[5], f[6]}, "\t") + "\n"
	}
	features, err := ReadGFF3(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return NewAnnotation(features)
}

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct{ calls, reference, want string }{
		"plus strand": {
			"c CDS 10 99 + 0 ID=a;probability=0.9\nc CDS 200 499 + 0 ID=b\nc CDS 600 698 + 0 ID=c",
			"c gene 10 99 + . ID=g\nc CDS 10 99 + 0 ID=A;product=x%2Cy\nc CDS 230 499 + 0 ID=B\nc CDS 600 698 - 0 ID=C",
			"same_start c + a 10 99 A 10 99 0 0.9 x,y|moved_start c + b 200 499 B 230 499 30 NA NA|" +
				"extra c + c 600 698 NA NA NA NA NA NA|missed c - NA NA NA C 600 698 NA NA NA",
		},
		"minus strand": {"c CDS 10 99 - 0 ID=a", "c CDS 10 129 - 0 ID=A", "moved_start c - a 10 99 A 10 129 -30 NA NA"},
		"alternative starts": {
			"c CDS 40 99 + 0 ID=a", "c CDS 10 99 + 0 ID=A\nc CDS 40 99 + 0 ID=A2", "same_start c + a 40 99 A2 40 99 0 NA NA",
		},
		"frameshift": {
			"c CDS 1 301 + 0 ID=a", "c CDS 1 75 + 0 ID=A\nc CDS 77 301 + 0 ID=A", "same_start c + a 1 301 A 1 301 0 NA NA",
		},
		"NCBI's partial ends against Prodigal's": {
			"c CDS 3 101 - 0 ID=1_1;partial=10\nc CDS 200 298 - 0 ID=1_2;partial=01",
			"c CDS 1 101 - 0 ID=A;partial=true;start_range=.,1\nc CDS 200 300 - 2 ID=B;partial=true;end_range=300,.",
			"same_start c - 1_1 3 101 A 3 101 0 NA NA|open_start c - 1_2 200 298 B 200 298 NA NA NA",
		},
		"origin in two rows": {
			"c CDS 950 1039 + 0 ID=a", "c CDS 950 1000 + 0 ID=A\nc CDS 1 39 + 0 ID=A", "same_start c + a 950 1039 A 950 1039 0 NA NA",
		},
		"circle called as a line": {
			"c CDS 1 39 + 0 ID=a;start_range=.,1", "c region 1 1000 + . Is_circular=true\nc CDS 950 1039 + 0 ID=A",
			"open_start c + a 1 39 A 950 1039 NA NA NA",
		},
		"pseudogene": {
			"c CDS 100 399 + 0 ID=a\nc CDS 880 1179 + 0 ID=b", "c CDS 100 900 + 0 ID=A;pseudo=true\nc pseudogene 2000 2900 + . ID=B",
			"in_pseudogene c + a 100 399 A 100 900 NA NA NA|extra c + b 880 1179 NA NA NA NA NA NA",
		},
	} {
		comparison, err := Compare(parse(t, c.calls), parse(t, c.reference))
		if err != nil {
			t.Fatal(name, err)
		}
		var list strings.Builder
		if err := comparison.WriteList(&list); err != nil {
			t.Fatal(err)
		}
		_, rows, _ := strings.Cut(strings.TrimSpace(list.String()), "\n")
		if got := strings.NewReplacer("\t", " ", "\n", "|").Replace(rows); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestCompareRefusesOtherNames(t *testing.T) {
	_, err := Compare(parse(t, "NC_1 CDS 1 9 + 0 ID=a"), parse(t, "AE1 CDS 1 9 + 0 ID=a"))
	if err == nil || !strings.Contains(err.Error(), `"NC_1" and the reference on "AE1"`) {
		t.Errorf("got %v", err)
	}
}
