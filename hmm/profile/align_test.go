package profile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

type problem struct {
	p        Profile
	sequence []uint8
	ends     Ends
	band     Band
}

// randomProblem draws scores with many ties, a sequence with unknown symbols, and any kind of ends and band.
func randomProblem(rng *rand.Rand, maxNodes, maxLength int) problem {
	nodes, symbols := 1+rng.IntN(maxNodes), 1+rng.IntN(5)
	data := make([]byte, Size(nodes, symbols))
	moves, emissions := []int{3, 20, 129}[rng.IntN(3)], []int{3, 30, 127}[rng.IntN(3)]
	for i := range data {
		if data[i] = byte(rng.IntN(2*emissions) - emissions); i < int(Moves)*nodes {
			data[i] = byte(-rng.IntN(moves))
		}
	}
	c := problem{p: View(string(data), nodes, symbols), band: Unbanded()}
	for range rng.IntN(maxLength + 1) {
		c.sequence = append(c.sequence, uint8(rng.IntN(symbols+1)))
	}
	c.ends = []Ends{{}, Whole(), c.p.Local(), {Impossible, -5}, {-rng.IntN(200), -rng.IntN(50)}}[rng.IntN(5)]
	if rng.IntN(4) > 0 {
		c.band.Low = rng.IntN(nodes+len(c.sequence)+4) - len(c.sequence) - 3
		c.band.High = c.band.Low + rng.IntN(maxNodes) - 1
	}
	return c
}

// score prices a path from first principles. It reports false if the path leaves the band or the tables.
func (c problem) score(i, k int, path []State) (score int, ok bool) {
	end := func(deleted int, atEdge bool) int {
		if atEdge {
			deleted = max(deleted, c.ends.Cut)
		}
		return max(deleted, c.ends.Skip)
	}
	wing, last := 0, Match
	for node := range k {
		wing, last = wing+c.p.Move(moveBetween[last][Delete], node), Delete
	}
	score = end(wing+c.p.Move(moveBetween[last][Match], k), i == 0)
	i, k = i-1, k-1
	for step, state := range path {
		i, k = i+[]int{1, 1, 0}[state], k+[]int{1, 0, 1}[state]
		if i >= len(c.sequence) || k >= c.p.nodes || k-i < c.band.Low || k-i > c.band.High {
			return 0, false
		}
		if step > 0 {
			move := moveBetween[path[step-1]][state]
			if move == Moves {
				return 0, false
			}
			score += c.p.Move(move, k)
		}
		if state == Match {
			score += c.p.Emission(c.sequence[i], k)
		}
	}
	wing, last = 0, Match
	for node := k + 1; node < c.p.nodes; node++ {
		wing, last = wing+c.p.Move(moveBetween[last][Delete], node), Delete
	}
	return score + end(wing, i == len(c.sequence)-1), true
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-8 }

func TestPlainEqualsEnumeration(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 1500 {
		c := randomProblem(rng, 5, 6)
		best, odds := Impossible, 0.0
		var extend func(i, k int, path []State)
		extend = func(i, k int, path []State) {
			score, ok := c.score(i, k, path)
			if !ok {
				return
			}
			if path[len(path)-1] == Match {
				best, odds = max(best, score), odds+math.Exp2(float64(score)/Bit)
			}
			for state := range State(3) {
				extend(i, k, append(path, state))
			}
		}
		for i := range c.sequence {
			for k := range c.p.nodes {
				extend(i, k, []State{Match})
			}
		}
		if got := PlainViterbi(c.p, c.sequence, c.ends, c.band); got != best {
			t.Fatalf("trial %d: Viterbi %d, enumeration %d", trial, got, best)
		}
		if got := PlainForward(c.p, c.sequence, c.ends, c.band); !near(got, math.Log2(odds)) {
			t.Fatalf("trial %d: forward %g, enumeration %g", trial, got, math.Log2(odds))
		}
	}
}

func TestAlignerEqualsPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var aligner Aligner // shared, so that stale memory would show
	for trial := range 1500 {
		c := randomProblem(rng, 40, 40)
		if trial%100 == 0 {
			c = randomProblem(rng, 300, 300) // reaches beyond the range of a float64
		}
		a := aligner.Viterbi(c.p, c.sequence, c.ends, c.band)
		if want := PlainViterbi(c.p, c.sequence, c.ends, c.band); a.Score != want {
			t.Fatalf("trial %d: Viterbi %d, plain %d", trial, a.Score, want)
		}
		if a.Score != Impossible {
			var uses [3]int
			for _, state := range a.Path {
				uses[state]++
			}
			score, ok := c.score(a.From, a.FromNode, a.Path)
			if !ok || score != a.Score || a.To-a.From != uses[Match]+uses[Insert] || a.ToNode-a.FromNode != uses[Match]+uses[Delete] {
				t.Fatalf("trial %d: the path of %+v scores %d (%v)", trial, a, score, ok)
			}
		}
		if got, want := aligner.Forward(c.p, c.sequence, c.ends, c.band), PlainForward(c.p, c.sequence, c.ends, c.band); !near(got, want) {
			t.Fatalf("trial %d: forward %g, plain %g", trial, got, want)
		}
	}
}

// The Go kernel is run here too, where the Aligner would choose the vector one.
func TestKernelsAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for width := 1; width < 40; width++ {
		const size = 50
		scores := func(n int) (s []int32) {
			for range n {
				s = append(s, rng.Int32N(400)-300)
			}
			return s
		}
		r := row{width: width, nodes: size, plane: size, enter: scores(size), leave: scores(size), above: scores(3 * size)}
		for range int(Moves+1) * size {
			r.moves = append(r.moves, int8(-rng.IntN(60)))
		}
		r.emissions = r.moves[int(Moves)*size:]
		for j, sum := 0, int32(0); j < size; j++ {
			sum += int32(r.moves[int(DeleteDelete)*size+j+1])
			r.deleted = append(r.deleted, sum)
		}
		twin := r
		r.cells, twin.cells = scores(3*size), scores(3*size)
		if got, want := r.fill(), twin.fillGo(); got != want {
			t.Fatalf("width %d: best %d, in Go %d", width, got, want)
		}
		for j := range 3 * size {
			if j%size <= width && max(r.cells[j], Impossible) != max(twin.cells[j], Impossible) {
				t.Fatalf("width %d: cell %d is %d, in Go %d", width, j, r.cells[j], twin.cells[j])
			}
		}
	}
}

func BenchmarkAligner(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	sequence := make([]uint8, 120)
	for i := range sequence {
		sequence[i] = uint8(rng.IntN(4))
	}
	p := Count([][]uint8{sequence}, 4).Profile(testPrior)
	var aligner Aligner
	for _, reach := range []int{7, 15, 120} {
		band, ends := Around(0, 0, reach), p.Local()
		for _, method := range []struct {
			name string
			run  func()
		}{
			{"viterbi", func() { aligner.Viterbi(p, sequence, ends, band) }},
			{"forward", func() { aligner.Forward(p, sequence, ends, band) }},
			{"plain", func() { PlainViterbi(p, sequence, ends, band) }},
		} {
			b.Run(fmt.Sprintf("%s/reach=%d", method.name, reach), func(b *testing.B) {
				for b.Loop() {
					method.run()
				}
			})
		}
	}
}
