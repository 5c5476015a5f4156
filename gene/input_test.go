package gene_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"genewren/feature"
	"genewren/gene"
)

func TestLowerCaseGivesTheSameGenes(t *testing.T) {
	lower := bytes.ToLower(lambda())
	copy(lower, lambda()[:100])
	kept := slices.Clone(lower)
	got, want := must(gene.Find([]gene.Sequence{{Bases: lower}}, defaults)), must(gene.Find([]gene.Sequence{{Bases: lambda()}}, defaults))
	if n := len(want[0].Genes); n < 58 || n > 72 || !reflect.DeepEqual(got, want) || !bytes.Equal(lower, kept) {
		t.Errorf("%d genes in lower case and %d in upper; the input is kept: %v", len(got[0].Genes), n, bytes.Equal(lower, kept))
	}
}

func TestBadInputIsRefused(t *testing.T) {
	spoiled := slices.Clone(lambda())
	spoiled[4999] = '\n'
	for want, c := range map[string]struct {
		bases   []byte
		options gene.Options
	}{
		"record 1: base 5000": {spoiled, defaults},
		"7":                   {lambda(), gene.Options{Table: 7}},
		"MinProbability":      {lambda(), gene.Options{MinProbability: math.NaN()}},
	} {
		if _, err := gene.Find([]gene.Sequence{{Bases: c.bases}}, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNoGeneEntersAMask(t *testing.T) {
	caller, kept := must(gene.NewCaller(nil, defaults)), 0
	rapid.Check(t, func(t *rapid.T) {
		record := gene.Sequence{Bases: anyBases.Draw(t, "bases"), Circular: rapid.Bool().Draw(t, "circular")}
		n := len(record.Bases)
		for range rapid.IntRange(1, 4).Draw(t, "masks") {
			start := rapid.IntRange(1, n).Draw(t, "start")
			record.Masks = append(record.Masks, feature.Part{Start: start, End: min(n, start+rapid.IntRange(0, 500).Draw(t, "more"))})
		}
		for _, g := range must(caller.Call(record)).Genes {
			kept++
			for _, m := range record.Masks {
				if g.Start <= m.End && m.Start <= g.End || m.Start+n <= g.End {
					t.Fatalf("%+v enters %+v", g.Span, m)
				}
			}
		}
	})
	if kept < 100 {
		t.Errorf("only %d genes are left", kept)
	}
}

func TestAThresholdOnlyFilters(t *testing.T) {
	record := []gene.Sequence{{Bases: chlamydia()[:200_000]}}
	all := must(gene.Find(record, gene.Options{MinProbability: 0.02}))[0].Genes
	for _, least := range []float64{0.45, 0.95} {
		want := slices.DeleteFunc(slices.Clone(all), func(g feature.Feature) bool { return g.Probability < least })
		if got := must(gene.Find(record, gene.Options{MinProbability: least}))[0].Genes; len(want) == len(all) || !reflect.DeepEqual(got, want) {
			t.Errorf("from %g: %d genes, want %d of the %d", least, len(got), len(want), len(all))
		}
	}
}
