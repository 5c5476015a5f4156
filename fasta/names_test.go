package fasta

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func namesOf(t rapid.TB, contigs, reads []string) (got []string) {
	var first, second strings.Builder
	for _, name := range contigs {
		fmt.Fprintf(&first, ">%s\nA\n", name)
	}
	for _, name := range reads {
		second.WriteString(fastq(name, "A", 1))
	}
	reader := NewReader(nil, "", Options{})
	for _, text := range []string{first.String(), second.String()} {
		if text == "" {
			continue
		}
		reader.Continue(strings.NewReader(text), "in")
		records, err := reader.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, record := range records {
			got = append(got, record.Name)
		}
	}
	return got
}

func TestReadsThatShareAName(t *testing.T) {
	got := namesOf(t, nil, []string{"a 1:N", "a 2:N", "b", "b", "b", "c/1", "c/2", "a", "b@5"})
	if want := strings.Fields("a a@2 b b@2 b@5 c/1 c/2 a@8 b@5@9"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoTwoRecordsEndUpWithOneName(t *testing.T) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	name := rapid.StringMatching(`[ab](@[1-6]){0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		got := namesOf(t, rapid.SliceOfNDistinct(name, 0, 3, rapid.ID).Draw(t, "contigs"), rapid.SliceOfN(name, 1, 8).Draw(t, "reads"))
		if len(slices.Compact(slices.Sorted(slices.Values(got)))) != len(got) {
			t.Fatalf("names %q", got)
		}
	})
}

func TestNamesOfManyReadsTakeBoundedMemory(t *testing.T) {
	var n names
	var name []byte
	const reads = maxExactReads + 100_000
	kept := func(i int) bool {
		name = fmt.Appendf(name[:0], "SRR1.%d", i)
		return len(n.addRead(name, i+1)) == len(name)
	}
	for i := range reads {
		if !kept(i) {
			t.Fatalf("read %d was renamed", i)
		}
	}
	if n.reads.count > 0 {
		t.Errorf("%d names are still held one by one", n.reads.count)
	}
	for i := 0; i < reads; i += 997 {
		if kept(i) {
			t.Fatalf("the second read %d kept its name", i)
		}
	}
}
