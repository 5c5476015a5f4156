package profile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var testPrior = Prior{
	Background: []float64{0.25, 0.25, 0.25, 0.25},
	Emissions:  1,
	Moves:      [Moves]float64{MatchMatch: 2, InsertMatch: 0.6, DeleteMatch: 0.6, MatchInsert: 0.1, InsertInsert: 0.4, MatchDelete: 0.1, DeleteDelete: 0.4},
}

// symbolsOf numbers the letters of each row. Any other character is a Gap.
func symbolsOf(texts ...string) (rows [][]uint8) {
	for _, text := range texts {
		row := []uint8(text)
		for i := range row {
			row[i] = uint8(strings.IndexByte("ACGTN", row[i]))
		}
		rows = append(rows, row)
	}
	return rows
}

func Example() {
	p := Count(symbolsOf("GATT-ACAGC", "GATTTACAGC", "GCTT-AC-GC", "GATT-ACTGC"), 4).Profile(testPrior)
	var aligner Aligner
	a := aligner.Viterbi(p, symbolsOf("CCCGATTACGCAA")[0], Whole(), Unbanded())
	fmt.Println(a.From, a.To, a.Path)
	// Output: 3 11 [0 0 0 0 0 0 2 0 0]
}

func TestCopiesShareAWeight(t *testing.T) {
	got := Weights(symbolsOf("AAAA", "AAAA", "AAAA", "CCCC"))
	if want := []float64{2. / 3, 2. / 3, 2. / 3, 2}; !slices.EqualFunc(got, want, near) {
		t.Errorf("weights %v, want %v", got, want)
	}
}

func TestAddRow(t *testing.T) {
	c := NewCounts(6, 4)
	c.AddRow(symbolsOf("T-AGGN-CT-")[0], []bool{false, true, true, false, false, true, true, true, false, true}, 2)
	want := NewCounts(6, 4)
	want.Emissions[1][0], want.Emissions[4][1] = 2, 2
	want.Moves[1][MatchInsert], want.Moves[1][InsertInsert], want.Moves[2][InsertMatch] = 2, 2, 2
	want.Moves[3][MatchDelete], want.Moves[4][DeleteMatch] = 2, 2
	if fmt.Sprint(c) != fmt.Sprint(want) {
		t.Errorf("counts %v, want %v", c, want)
	}
}

func TestEstimatesAreDistributions(t *testing.T) {
	prior := testPrior
	prior.Substitution = [][]float64{{.5, .1, .3, .1}, {.1, .5, .1, .3}, {.3, .1, .5, .1}, {.1, .3, .1, .5}}
	c := Count(symbolsOf("GATT-ACAGC", "GATTTACAGC", "GCTT-AC-GC", "GATT-ACTGC"), 4)
	c.Scale(0.5)
	p := c.Profile(prior)
	p = View(p.Data(), p.Nodes(), p.Symbols())
	for k := range p.Nodes() - 1 {
		for _, scores := range [][]int{
			{p.Move(MatchMatch, k+1), p.Move(MatchInsert, k), p.Move(MatchDelete, k+1)},
			{p.Move(InsertMatch, k+1), p.Move(InsertInsert, k)},
			{p.Move(DeleteMatch, k+1), p.Move(DeleteDelete, k+1)},
			{p.Emission(0, k) - 2*Bit, p.Emission(1, k) - 2*Bit, p.Emission(2, k) - 2*Bit, p.Emission(3, k) - 2*Bit},
		} {
			sum := 0.0
			for _, score := range scores {
				sum += math.Exp2(float64(score) / Bit)
			}
			if math.Abs(math.Log2(sum)) > 0.5/Bit {
				t.Errorf("node %d: the probabilities of %v sum to %g", k, scores, sum)
			}
		}
	}
	if got := c.Probabilities(0, prior); !slices.EqualFunc(got, []float64{.3 / 3, .1 / 3, 2.5 / 3, .1 / 3}, near) {
		t.Errorf("two counts of G and one pseudocount give %v", got)
	}
}
