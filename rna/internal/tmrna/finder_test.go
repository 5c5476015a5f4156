package tmrna

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"genewren/feature"
	"genewren/rna/internal/dna"
	"genewren/rna/internal/layout"
	"genewren/rna/internal/rnatest"
)

func newFinder(t testing.TB) *Finder { return New(rnatest.Section(t, layout.TmRNA)) }

func (f *Finder) likely(s *dna.Strand) (spans []feature.Span) {
	for _, g := range f.Find(nil, s) {
		if g.Probability >= 0.5 {
			spans = append(spans, g.Span)
		}
	}
	return spans
}

// The two sides of a made-up tRNA-like domain.
const (
	fivePrime  = "GGGGCAGACTTGGCTTCGACGGCAT"
	threePrime = "ATGCCGGACGTGGGTTCGATTCCCACCTGCTCCACCA"
)

func filler(n int) string { return strings.Repeat("ATT", n)[:n] }

func TestForms(t *testing.T) {
	f, gap := newFinder(t), strings.Repeat("N", dna.GapLength)
	for _, c := range []struct {
		name, bases string
		want        []feature.Span
	}{
		{"one piece", fivePrime + filler(300) + threePrime, []feature.Span{{Start: 1, End: 362}}},
		{"no CCA", filler(9) + fivePrime + filler(300) + threePrime[:34] + filler(9), []feature.Span{{Start: 10, End: 368}}},
		{"permuted", filler(100) + threePrime + filler(20) + fivePrime + filler(300), []feature.Span{{Start: 61, End: 347}}},
		{"permuted, with the pseudoknot", filler(100) + threePrime + filler(20) + fivePrime + filler(150) + "CAACAGAA" + filler(50), []feature.Span{{Start: 20, End: 350}}},
		{"permuted, cut short", threePrime + filler(20) + fivePrime + filler(50) + gap, []feature.Span{{Start: 1, End: 132, NoStart: true, NoStop: true}}},
		{"across a gap", fivePrime + filler(100) + gap + filler(200) + threePrime, []feature.Span{{Start: 1, End: 125, NoStop: true}}},
		{"too far apart", fivePrime + filler(1000) + threePrime, nil},
		{"the 5' side alone", fivePrime + filler(400), nil},
		{"the 3' side alone", filler(400) + threePrime, nil},
	} {
		if got := f.likely(&rnatest.Encode(c.bases).Forward); !slices.Equal(got, c.want) {
			t.Errorf("%s: %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestPlaceDoesNotMatter(t *testing.T) {
	f := newFinder(t)
	for offset := range 130 {
		got := f.likely(&rnatest.Encode(filler(offset) + fivePrime + filler(250+offset) + threePrime).Forward)
		if want := (feature.Span{Start: offset + 1, End: 312 + 2*offset}); len(got) != 1 || got[0] != want {
			t.Fatalf("%+v, want %+v", got, want)
		}
	}
}

func TestChlamydiaHasOneAndRandomBasesNone(t *testing.T) {
	f, genome := newFinder(t), rnatest.Encode(rnatest.Chlamydia(t))
	if got := append(f.likely(&genome.Forward), f.likely(&genome.Reverse)...); len(got) != 1 || got[0].Length() < 400 || got[0].Length() > 430 {
		t.Errorf("%+v, want one gene of about 420 bases", got)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, gc := range []float64{0.3, 0.5, 0.7} {
		if got := f.likely(&rnatest.Encode(rnatest.Random(rng, 2e6, gc)).Forward); got != nil {
			t.Errorf("at GC %v: %+v", gc, got)
		}
	}
}

// FuzzFind checks that any bases give genes inside the record.
func FuzzFind(f *testing.F) {
	for _, seed := range []string{"", fivePrime[3:], threePrime + "TTT" + fivePrime, strings.Repeat(fivePrime+threePrime, 9)} {
		f.Add(seed)
	}
	finder := newFinder(f)
	f.Fuzz(func(t *testing.T, bases string) {
		for _, g := range finder.Find(nil, &rnatest.Encode(bases).Forward) {
			if g.Start < 1 || g.End < g.Start || g.End > len(bases) {
				t.Fatalf("%+v", g)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	f, genome := newFinder(b), rnatest.Encode(rnatest.Chlamydia(b))
	b.SetBytes(int64(genome.Forward.Len))
	for b.Loop() {
		f.Find(f.Find(nil, &genome.Forward), &genome.Reverse)
	}
}
