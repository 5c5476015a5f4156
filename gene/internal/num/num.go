// Package num has the arithmetic of the gene model, in float32.
package num

import (
	"math"
)

// Ln is the natural logarithm of a positive, normal x, within 2e-5.
func Ln(x float32) float32 {
	const sqrtHalf = 0x3f3504f3
	bits := math.Float32bits(x) - sqrtHalf
	mantissa := math.Float32frombits(bits&(1<<23-1) + sqrtHalf)
	z := (mantissa - 1) / (mantissa + 1)
	return float32(int32(bits)>>23)*math.Ln2 + z*(2+z*z*(2.0/3+z*z*0.4))
}

// Exp is e to the x, within a relative 1e-4, for x up to 80. Below -80 it stays at exp(-80).
func Exp(x float32) float32 {
	if x < -80 {
		x = -80
	}
	power := int32(x*math.Log2E + 127.5) // biased as in a float32
	r := x - float32(power-127)*math.Ln2
	return math.Float32frombits(uint32(power)<<23) * (1 + r*(1+r*(0.5+r*(1.0/6+r*(1.0/24)))))
}

func Sigmoid(x float32) float32 { return 1 / (1 + Exp(Clamp(-x, -80, 80))) }

func Clamp(x, low, high float32) float32 { return min(max(x, low), high) }

func Sum(values []float32) (total float32) {
	for _, v := range values {
		total += v
	}
	return total
}

// Normalise scales values to sum to 1.
func Normalise(values []float32) {
	scale := 1 / Sum(values)
	for i := range values {
		values[i] *= scale
	}
}

// Shrink sets estimate to the frequencies of counts after adding strength counts spread as in prior.
func Shrink(estimate, counts, prior []float32, strength float32) {
	scale := strength / Sum(prior)
	for i := range estimate {
		estimate[i] = counts[i] + scale*prior[i] + Tiniest
	}
	Normalise(estimate)
}

// Tiniest keeps every frequency above 0, so that its logarithm is finite.
const Tiniest = 1e-6

func AddTo(total, values []float32) {
	for i, v := range values {
		total[i] += v
	}
}

// Indicator is 1 if a condition holds, and else 0.
func Indicator(set bool) float32 {
	return float32(Count(set))
}

// Count is Indicator as a whole number. It compiles to no branch.
func Count(set bool) (n int32) {
	if set {
		n = 1
	}
	return n
}

// Resize returns n elements with undefined values, reusing s if it can.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, max(n, cap(s)+cap(s)/2)) // unlike append, make leaves fresh memory untouched
	}
	return s[:n]
}

// Squash is about x near 0 and grows like a logarithm.
func Squash(x float32) float32 {
	const sign = 1 << 31
	bits := math.Float32bits(x)
	return math.Float32frombits(math.Float32bits(Ln(1+math.Float32frombits(bits&^sign))) | bits&sign)
}
