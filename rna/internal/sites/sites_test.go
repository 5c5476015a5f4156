package sites

import (
	"math"
	"math/rand/v2"
	"testing"

	"genewren/rna/internal/dna"
)

func TestTallyCountsEachPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var x [12]uint64
		for i := range x {
			x[i] = rng.Uint64() | rng.Uint64()
		}
		tally := Count(Add(x[0], x[1], x[2]), Add(x[3], x[4], x[5]), Add(x[6], x[7], x[8]), Add(x[9], x[10], x[11]))
		for p := range 64 {
			failed := 0
			for _, test := range x {
				failed += int(^test >> p & 1)
			}
			for n := range 5 {
				if got := tally.Failing(n)>>p&1 == 1; got != (failed <= n) {
					t.Fatalf("%d tests fail, but Failing(%d) is %v", failed, n, got)
				}
			}
		}
	}
}

func TestPairing(t *testing.T) {
	pairs := map[string]bool{"AT": true, "TA": true, "CG": true, "GC": true, "GT": true, "TG": true}
	for _, a := range []byte("ACGTN") {
		for _, b := range []byte("ACGTN") {
			want := pairs[string([]byte{a, b})]
			if CanPair(dna.Code(a), dna.Code(b)) != want {
				t.Errorf("CanPair(%c, %c) is not %v", a, b, want)
			}
			if a == 'N' || b == 'N' {
				continue
			}
			var r dna.Record
			r.Encode([]byte{a, 'A', b})
			w := WindowAt(&r.Forward, 0)
			if w.Paired(2)&1 == 1 != want || w.Partners(w, 2)&1 == 1 != want {
				t.Errorf("a window does not say %v of %c and %c", want, a, b)
			}
		}
	}
}

func TestScores(t *testing.T) {
	if got := Mix(10*Bit, 10*Bit, -50*Bit); got != 11*Bit {
		t.Errorf("two equal models mix to %d, want one bit more than each", got)
	}
	if got := Bias([]uint8{dna.A, dna.C}, []uint8{dna.G, dna.T, dna.Unknown}); got != 0 {
		t.Errorf("even bases have a bias of %d", got)
	}
	if got := Bias([]uint8{dna.G, dna.C, dna.G, dna.C}); got != 4*Bit {
		t.Errorf("GCGC has a bias of %d, want a bit for each base", got)
	}
	if got := (Calibration{Even: 20, Slope: math.Ln2}).Probability(22 * Bit); math.Abs(got-0.8) > 1e-6 {
		t.Errorf("odds of 4 give a probability of %v", got)
	}
}
