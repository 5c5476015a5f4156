package gene_test

import (
	"bytes"
	"cmp"
	"flag"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"genewren/codon"
	"genewren/feature"
	"genewren/gene"
)

func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

// anyBases draws a piece of a real genome, short or long enough to train on, with some gaps and ambiguous bases.
var anyBases = rapid.Custom(func(t *rapid.T) []byte {
	genome := rapid.SampledFrom([]func() []byte{chlamydia, lambda}).Draw(t, "genome")()
	length := rapid.SampledFrom([]int{1, 70, 300, 2000, 10_000, 30_000}).Draw(t, "size") + rapid.IntRange(0, 200).Draw(t, "more")
	bases := slices.Clone(genome[rapid.IntRange(0, len(genome)-length).Draw(t, "from"):][:length])
	for _, edit := range rapid.SliceOfN(rapid.SampledFrom([]string{"N", "R", "YK", "NNNNNNNNN", "NNNNNNNNNNNN"}), 0, 4).Draw(t, "edits") {
		copy(bases[rapid.IntRange(0, length-1).Draw(t, "at"):], edit)
	}
	return bases
})

var anyOptions = rapid.Custom(func(t *rapid.T) gene.Options {
	return gene.Options{
		Table:          rapid.SampledFrom([]int{0, 11, 4, 15, 2}).Draw(t, "table"),
		Closed:         rapid.Bool().Draw(t, "closed"),
		MinProbability: 0.05,
	}
})

func expectSameGenes(t *rapid.T, got, want []feature.Feature) {
	t.Helper()
	for _, genes := range [][]feature.Feature{got, want} {
		slices.SortFunc(genes, func(a, b feature.Feature) int {
			return cmp.Or(a.Start-b.Start, a.End-b.End, cmp.Compare(a.Probability, b.Probability))
		})
	}
	if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}

func TestEveryGeneIsAnOpenReadingFrame(t *testing.T) {
	seen := 0
	rapid.Check(t, func(t *rapid.T) {
		record, o := gene.Sequence{Bases: anyBases.Draw(t, "bases"), Circular: rapid.Bool().Draw(t, "circular")}, anyOptions.Draw(t, "options")
		o.PlainORFs = true
		result := must(must(gene.NewCaller(nil, o)).Call(record))
		if o.Table != 0 && result.Table != o.Table {
			t.Fatalf("table %d was used", result.Table)
		}
		code := must(codon.Table(result.Table))
		for _, g := range proteins(result.Genes) {
			seen++
			bases := codingStrand(record.Bases, g.Span)
			if len(bases)%3 != 0 || bytes.Contains(bases, []byte("NNNNNNNNNN")) || o.Closed && (g.NoStart || g.NoStop) {
				t.Fatalf("%+v is not whole codons between gaps", g)
			}
			if stop := bytes.IndexByte(code.Translate(nil, bases, 1), '*'); g.NoStop && stop >= 0 || !g.NoStop && stop != len(bases)/3-1 {
				t.Fatalf("%+v has its first stop at codon %d", g, stop)
			}
			if !g.NoStart && !slices.Contains([]string{"ATG", "GTG", "TTG", "RTG", "KTG", "ATT", "ATC", "ATA", "CTG"}, string(bases[:3])) {
				t.Fatalf("%+v begins with %s", g, bases[:3])
			}
			if !(o.MinProbability <= g.Probability && g.Probability <= 1 && 0 < g.StartProbability && g.StartProbability <= 1) {
				t.Fatalf("%+v has no proper probabilities", g)
			}
		}
	})
	if seen < 200 {
		t.Errorf("only %d genes were checked", seen)
	}
}

func TestTheOppositeStrandMirrorsTheGenes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bases, caller := anyBases.Draw(t, "bases"), must(gene.NewCaller(nil, anyOptions.Draw(t, "options")))
		mirrored := must(caller.Call(gene.Sequence{Bases: codon.ReverseComplement(nil, bases)})).Genes
		for i, g := range mirrored {
			mirrored[i].Start, mirrored[i].End, mirrored[i].Reverse = len(bases)+1-g.End, len(bases)+1-g.Start, !g.Reverse
		}
		expectSameGenes(t, mirrored, must(caller.Call(gene.Sequence{Bases: bases})).Genes)
	})
}

func TestACircleHasTheSameGenesInAnyRotation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bases, caller := anyBases.Draw(t, "bases"), must(gene.NewCaller(nil, anyOptions.Draw(t, "options")))
		origin := rapid.IntRange(0, len(bases)-1).Draw(t, "origin")
		rotated := must(caller.Call(gene.Sequence{Bases: slices.Concat(bases[origin:], bases[:origin]), Circular: true})).Genes
		for i, g := range rotated {
			start := (g.Start-1+origin)%len(bases) + 1
			rotated[i].Start, rotated[i].End = start, start+g.End-g.Start
		}
		expectSameGenes(t, rotated, must(caller.Call(gene.Sequence{Bases: bases, Circular: true})).Genes)
	})
}

func TestRecordOrderAndThreadsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var records []gene.Sequence
		for _, bases := range rapid.SliceOfN(anyBases, 2, 5).Draw(t, "records") {
			records = append(records, gene.Sequence{Bases: bases})
		}
		o := anyOptions.Draw(t, "options")
		want := callTogether(records, o)
		o.Threads = 3
		slices.Reverse(records)
		got := callTogether(records, o)
		if slices.Reverse(got); !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}

func TestACallerForgetsEarlierRecords(t *testing.T) {
	used := must(gene.NewCaller(nil, defaults))
	rapid.Check(t, func(t *rapid.T) {
		record := gene.Sequence{Bases: anyBases.Draw(t, "bases"), Circular: rapid.Bool().Draw(t, "circular")}
		expectSameGenes(t, must(used.Call(record)).Genes, must(must(gene.NewCaller(nil, defaults)).Call(record)).Genes)
	})
}

func TestExplanationAgreesWithTheCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, caller := gene.Sequence{Bases: anyBases.Draw(t, "bases")}, must(gene.NewCaller(nil, anyOptions.Draw(t, "options")))
		e := must(caller.Explain(record))
		expectSameGenes(t, e.Genes, must(caller.Call(record)).Genes)
		if slack := 1e-6 * (1 + e.Forward); !(math.Abs(e.Forward-e.Backward) <= slack && 0 <= e.Viterbi && e.Viterbi <= e.Forward+slack) {
			t.Fatalf("forward %g, backward %g, Viterbi %g", e.Forward, e.Backward, e.Viterbi)
		}
		for _, g := range proteins(e.Genes) {
			if !slices.ContainsFunc(e.Candidates, func(c feature.Feature) bool { return reflect.DeepEqual(c, g) }) {
				t.Fatalf("%+v is not a candidate", g)
			}
		}
	})
}
