package decimal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		x, decimals := random.NormFloat64()*math.Pow10(random.IntN(16)-5), random.IntN(12)
		if i%2 == 0 {
			x = float64(random.IntN(2000)) / 1600 // ties
		}
		want := strconv.FormatFloat(x, 'f', decimals, 64)
		if strings.Trim(want, "-0.") == "" {
			want = strings.TrimPrefix(want, "-")
		}
		if got := string(Append(nil, x, decimals)); got != want {
			t.Fatalf("%v: got %s, want %s", x, got, want)
		}
		if n := random.Int() >> random.IntN(64); string(AppendInt([]byte("x"), n)) != "x"+strconv.Itoa(n) {
			t.Fatalf("%d is written as %s", n, AppendInt(nil, n))
		}
		if got, want := string(AppendInt(nil, int(x))), strconv.Itoa(int(x)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
