package profile

import (
	"math/rand/v2"
	"testing"
)

// plainCompactScore is the textbook recursion over the whole matrix, with cells outside the band ruled out.
func plainCompactScore(p *Compact, symbols []uint8, diagonal, reach int) (best int32) {
	type cell struct{ any, insert, remove int32 }
	cells := map[[2]int]cell{}
	for i, symbol := range symbols {
		for j, kind := range p.Columns {
			if j-i < diagonal-reach || j-i > diagonal+reach {
				continue
			}
			up, left := cells[[2]int{i - 1, j}], cells[[2]int{i, j - 1}]
			c := cell{insert: max(up.any-p.Open, up.insert-p.Extend), remove: max(left.any-p.Open, left.remove-p.Extend)}
			c.any = max(0, cells[[2]int{i - 1, j - 1}].any+int32(p.Rows[kind][symbol]), c.insert, c.remove)
			cells[[2]int{i, j}], best = c, max(best, c.any)
		}
	}
	return best
}

func TestCompactPathHasThePlainScore(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	draw := func(n int) []uint8 {
		values := make([]uint8, n)
		for i := range values {
			values[i] = uint8(rng.IntN(4))
		}
		return values
	}
	var aligner CompactAligner
	gapped := 0
	for range 2000 {
		p := Compact{Columns: draw(rng.IntN(30)), Rows: new(SharedRows), Extend: 1 + rng.Int32N(2), Open: 2 + rng.Int32N(6)}
		for i := range 16 {
			p.Rows[i/4][i%4] = int8(rng.IntN(15) - 8)
		}
		symbols, diagonal, reach := draw(rng.IntN(30)), rng.IntN(41)-20, rng.IntN(8)
		path := aligner.Align(&p, symbols, diagonal, reach)
		var score int32
		for i, m := range path {
			runs := 0
			if i > 0 {
				for _, skipped := range []int32{m.Position - path[i-1].Position - 1, m.Column - path[i-1].Column - 1} {
					if skipped > 0 {
						score -= p.Open + (skipped-1)*p.Extend
						runs++
					}
				}
			}
			// Inserts next to deletes may take more runs than two, to stay in the band.
			if score += int32(p.Rows[p.Columns[m.Column]][symbols[m.Position]]); score < m.Score || score > m.Score && runs < 2 {
				t.Fatalf("state %d of %v has earned %d", i, path, score)
			}
			score, gapped = m.Score, gapped+runs
		}
		if want := plainCompactScore(&p, symbols, diagonal, reach); score != want {
			t.Fatalf("the path scores %d, and the plain recursion %d", score, want)
		}
	}
	if gapped == 0 {
		t.Error("no path had a gap")
	}
}
