package family_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"genewren/gene/internal/family"
)

func TestSeedsHaveTheirShape(t *testing.T) {
	const shape, before = "ccccKKcKcKKcccc", 4
	rng, residues := rand.New(rand.NewPCG(1, 1)), make([]uint8, 60)
	for i := range residues {
		residues[i] = uint8(rng.IntN(20))
	}
	seeds := family.AppendSeeds(nil, residues)
	if len(seeds) != len(residues)-family.KeySpan+1 {
		t.Fatalf("got %d seeds", len(seeds))
	}
	for position, got := range seeds {
		var want family.Seed
		for i, role := range shape {
			at := position + i - before
			if role == 'K' {
				want.Key = want.Key*family.SeedLetters + uint32(family.LetterOf[residues[at]])
			} else if want.Check <<= 1; 0 <= at && at < len(residues) {
				want.Check |= uint32(family.Hydrophobic[residues[at]])
			}
		}
		if got != want {
			t.Errorf("seed %d is %+v, not %+v", position, got, want)
		}
	}
}

func TestSearchFindsRelativesAndNotStrangers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var s family.Searcher
	s.Use(family.Builtin())
	search := func(residues []uint8) family.Hit {
		return s.Search(family.Query{Residues: residues, To: len(residues)})
	}
	tried, relatives, strangers := families(func(f *family.Family) bool { return f.Genera >= 5 && 60 <= f.Length && f.Length <= 100 }), 0, 0
	for _, f := range tried {
		protein := slices.Delete(typical(f), 30, 32)
		for range len(protein) / 8 {
			protein[rng.IntN(len(protein))] = uint8(rng.IntN(20))
		}
		if hit := search(protein); hit.Bits > 40 && hit.Coverage() > 0.7 {
			relatives++
		}
		if slices.Reverse(protein); search(protein).Bits > 40 {
			strangers++
		}
	}
	if len(tried) < 100 || 100*relatives < 90*len(tried) || 100*strangers > 2*len(tried) {
		t.Errorf("of %d families, %d were found from a relative and %d from its reverse", len(tried), relatives, strangers)
	}
}
