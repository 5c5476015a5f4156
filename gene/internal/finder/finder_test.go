package finder

import (
	"math"
	"slices"
	"sync"
	"testing"

	"genewren/fasta"
	"genewren/gene/internal/judge"
	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/organism"
)

var chlamydia = sync.OnceValue(func() []byte {
	records, err := fasta.ReadFile("../../../examples/ctrachomatis.fna.gz")
	if err != nil {
		panic(err)
	}
	return records[0].Bases
})

func TestAContigGetsABlendOfTheNearestOrganisms(t *testing.T) {
	lib, blended := library.Builtin(), 0
	ch := NewChooser(lib, Settings{})
	var l orf.Layout
	for contig := range slices.Chunk(chlamydia()[:100_000], 5000) {
		l.Reset(contig, false, false)
		blend, total := ch.ChooseFor(&l).Blend, float32(0)
		for _, part := range blend {
			if total += part.Share; part.GC < 0.33 || part.GC > 0.5 || part.Share > blend[0].Share {
				t.Errorf("an organism of %g GC has a share of %g", part.GC, part.Share)
			}
		}
		if math.Abs(float64(total)-1) > 1e-4 {
			t.Errorf("the shares sum to %g", total)
		}
		blended += min(1, len(blend)-1)
	}
	if blended < 10 {
		t.Errorf("%d of 20 contigs get more than one organism", blended)
	}
}

// BenchmarkStages times each stage of calling on the example genome, a base at a time.
func BenchmarkStages(b *testing.B) {
	var l orf.Layout
	l.Reset(chlamydia(), false, false)
	ch := NewChooser(library.Builtin(), Settings{})
	f, picked := ch.ChooseFor(&l), orf.Pick(nil, &l)
	prior := organism.SeedFor(f.Tables, &f.Blend[0].Usage)
	each := func(job func(s *orf.Stretch)) func() { return func() { l.EachPiece(1, job) } }
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"screen", func() { l.Release(); f.ScreenRecord(1, &l) }},
		{"load, which each later stage includes", each(func(*orf.Stretch) {})},
		{"code", func() { ch.Codes.Choose(picked) }},
		{"train", func() { organism.SampleOf(picked, l.Length).Train(1, f.Screener, prior, 0, nil) }},
		{"weigh", each(func(s *orf.Stretch) { f.Blend.Weigh(s, f.Screener) })},
		{"infer", each(f.Blend.Infer)},
		{"judge", each(func(s *orf.Stretch) { f.Assess(s, judge.LeastCalled) })},
		{"broken", each(func(s *orf.Stretch) { f.JudgeBroken(s, judge.LeastCalled) })},
		{"list", func() { l.Genes(1, 0.45, 0) }},
		{"screen to list", func() { l.Release(); f.Call(1, &l, Request{MinProbability: 0.45}) }},
	} {
		stage.run() // later stages need it, even if it is not timed
		b.Run(stage.name, func(b *testing.B) {
			b.SetBytes(int64(l.Length))
			for b.Loop() {
				stage.run()
			}
		})
	}
}
