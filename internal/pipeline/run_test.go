package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"genewren/annotation"
	"genewren/codon"
	"genewren/fasta"
	"genewren/feature"
	"genewren/gene"
	"genewren/internal/ordered"
)

// endless gives the same bases again and again, and counts the records read.
func endless(bases []byte, read *int) func() (fasta.Record, error) {
	return func() (fasta.Record, error) {
		*read++
		return fasta.Record{Name: fmt.Sprint("r", *read), Bases: bases}, nil
	}
}

func TestModeIsChosenOnBoundedInput(t *testing.T) {
	for _, c := range []struct {
		mode         Mode
		length, read int
	}{{Auto, 1_000_000, 51}, {Auto, 60_000_000, 2}, {Auto, 1, maxDecidingRecords + 1}, {Meta, 100, 0}} {
		read := 0
		run, err := Start(endless(bytes.Repeat([]byte("N"), c.length), &read), Settings{Mode: c.mode})
		if err != nil || run.Mode != Meta || read != c.read {
			t.Errorf("%s on records of %d: read %d, want %d; error %v", c.mode, c.length, read, c.read, err)
		}
	}
}

func TestMetaStreams(t *testing.T) {
	read, enough := 0, errors.New("enough")
	run, err := Start(endless(bytes.Repeat([]byte("N"), 1000), &read), Settings{Mode: Meta, Threads: 3})
	must(t, err)
	totals, err := run.Write(nil, func(r *annotation.Record, _ []feature.Feature) error {
		if want := fmt.Sprint("r", r.Number); r.Name != want {
			t.Fatalf("record %d is %s", r.Number, r.Name)
		}
		if r.Number == 20_000 {
			return enough
		}
		return nil
	})
	if err != enough || totals.Records < 20_000 {
		t.Errorf("%d records, %v", totals.Records, err)
	}
}

func TestAModelGivesTheSameGenesStreamedOrNot(t *testing.T) {
	genome, err := fasta.ReadFile("../../examples/ctrachomatis.fna.gz")
	must(t, err)
	var records []fasta.Record
	for at := 0; at < 300_000; at += 20_000 {
		records = append(records, fasta.Record{Name: fmt.Sprint(at), Bases: genome[0].Bases[at : at+20_000]})
	}
	settings := Settings{Mode: Single, MinProbability: gene.DefaultMinProbability, Threads: 2}
	trained, err := Start(ordered.Each(records), settings)
	must(t, err)
	streamed := &Run{Mode: Single, Model: trained.Model, settings: settings, rest: ordered.Each(records)}
	if want, got := gffOf(t, trained), gffOf(t, streamed); got != want || strings.Count(got, "\tCDS\t") < 200 {
		t.Errorf("streamed: %d bytes; together: %d", len(got), len(want))
	}
}

func TestWorkDoneWhileChoosingTheModeChangesNoGene(t *testing.T) {
	var records []fasta.Record
	for _, path := range []string{"../../examples/ctrachomatis.fna.gz", "../../examples/lambda.fna"} {
		genome, err := fasta.ReadFile(path)
		must(t, err)
		for at := 0; at < 48_000; at += 4000 {
			records = append(records, fasta.Record{Name: fmt.Sprint(len(records)), Bases: genome[0].Bases[at : at+4000], Circular: at == 0})
		}
	}
	gff := func(mode Mode, threads int) string {
		run, err := Start(ordered.Each(records), Settings{Mode: mode, MinProbability: gene.DefaultMinProbability, Threads: threads})
		must(t, err)
		if mode == Auto && run.Mode != Meta {
			t.Fatalf("two organisms ran as %s", run.Mode)
		}
		return gffOf(t, run)
	}
	if want := gff(Meta, 1); gff(Auto, 1) != want || gff(Auto, 3) != want || strings.Count(want, "\tCDS\t") < 90 {
		t.Error("auto differs from meta")
	}
	if gff(Single, 3) != gff(Single, 1) {
		t.Error("threads change the genes of one organism")
	}
}

func TestManyReadsAreJudgedByASampleOnEitherStrand(t *testing.T) {
	readsOf := func(path string) (reads []fasta.Record) {
		genome, err := fasta.ReadFile(path)
		must(t, err)
		bases := genome[0].Bases
		for i := range manyRecords {
			reads = append(reads, fasta.Record{Bases: bases[i*(len(bases)-400)/manyRecords:][:400]})
		}
		return reads
	}
	one := readsOf("../../examples/ctrachomatis.fna.gz")
	two := append(readsOf("../../examples/lambda.fna"), one...)
	for want, reads := range map[bool][]fasta.Record{false: one, true: two} {
		run := &Run{settings: Settings{Mode: Auto}, held: reads, bases: 400 * len(reads)}
		must(t, run.assemble())
		if run.mixed == nil || run.isMixed() != want || (run.assembly == nil) != want {
			t.Errorf("%d reads: mixed is %v, want %v", len(reads), run.isMixed(), want)
		}
	}
	var flipped []fasta.Record
	for _, read := range two {
		flipped = append(flipped, fasta.Record{Bases: codon.ReverseComplement(nil, read.Bases)})
	}
	if !slices.EqualFunc(sampleOf(two), sampleOf(flipped), func(a, b fasta.Record) bool { return bytes.Equal(a.Bases, codon.ReverseComplement(nil, b.Bases)) }) {
		t.Error("the other strand gives another sample")
	}
}

func gffOf(t *testing.T, run *Run) string {
	var text strings.Builder
	_, err := run.Write([]Sink{{annotation.GFF3(annotation.Options{}), &text}}, nil)
	must(t, err)
	return text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
