package table

import (
	"encoding/csv"
	"reflect"
	"strings"
	"testing"
)

func rowsOf(text string, delimiter byte) (rows [][]string, err error) {
	for s := NewScanner(text); s.More() && err == nil; {
		var cells []string
		cells, err = s.Row(nil, delimiter)
		rows = append(rows, cells)
	}
	return rows, err
}

func TestRows(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\r\n1, 2 \r3,\n":                    "a|b/1|2/3|",
		"\ufeff\"a;b\",\"c\"\"d\" ,e\x1a":       `a;b|c"d|e`,
		"a\t\"wild\" type\nb\t5\" plate\nc\t\n": `a|"wild" type/b|5" plate/c|`,
		"a;\"open\nb;x\n":                       `a|"open/b|x`,
		"a,\"two\nlines\",1\nb,c,2":             "a|two\nlines|1/b|c|2",
		"  a   \"b c\" d \n1 2 3":               "a|b c|d/1|2|3",
		"a\t1\t\"\nb\t2\t\"\n":                  "line 1: a quote opens here and closes on line 2",
		"x,y\n\",1\n\",2\n":                     "line 2: a quote opens here and closes on line 3",
	} {
		first, _, _ := strings.Cut(text, "\n")
		rows, err := rowsOf(text, Delimiter(first))
		var lines []string
		for _, row := range rows {
			lines = append(lines, strings.Join(row, "|"))
		}
		if got := strings.Join(lines, "/"); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
}

// FuzzRow shows that any text can be scanned, and that what encoding/csv writes reads back.
func FuzzRow(f *testing.F) {
	f.Add(`a "b", c`, "d\ne")
	f.Fuzz(func(t *testing.T, a, b string) {
		rowsOf(a+b, Delimiter(a))
		if strings.ContainsAny(a+b, "\r\x1a") || strings.Contains(a+b, "\ufeff") {
			return
		}
		var text strings.Builder
		csv.NewWriter(&text).WriteAll([][]string{{a, b}})
		rows, err := rowsOf(text.String(), ',')
		if err == nil && !reflect.DeepEqual(rows, [][]string{{strings.TrimSpace(a), strings.TrimSpace(b)}}) {
			t.Fatalf("%q reads as %q", text.String(), rows)
		}
	})
}
