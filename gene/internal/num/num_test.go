package num

import (
	"math"
	"testing"
)

func TestFastLogarithmAndExponential(t *testing.T) {
	for x := float32(-80); x <= 80; x += 0.0137 {
		exact := math.Exp(float64(x))
		if math.Abs(float64(Exp(x))/exact-1) > 1e-4 || math.Abs(float64(Ln(float32(exact))-x)) > 2e-5 {
			t.Fatalf("at %g: exp is %g for %g, and ln gives back %g", x, Exp(x), exact, Ln(float32(exact)))
		}
	}
}
