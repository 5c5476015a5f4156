package gene

import "math"

// ln is the natural logarithm of a positive, normal x, within 2e-5.
func ln(x float32) float32 {
	const sqrtHalf = 0x3f3504f3
	bits := math.Float32bits(x) - sqrtHalf
	mantissa := math.Float32frombits(bits&(1<<23-1) + sqrtHalf)
	z := (mantissa - 1) / (mantissa + 1)
	return float32(int32(bits)>>23)*math.Ln2 + z*(2+z*z*(2.0/3+z*z*0.4))
}

// exp is e to the x, within a relative 1e-4, for x up to 80. Below -80 it stays at exp(-80).
func exp(x float32) float32 {
	if x < -80 {
		x = -80
	}
	power := int32(x*math.Log2E + 127.5) // biased as in a float32
	r := x - float32(power-127)*math.Ln2
	return math.Float32frombits(uint32(power)<<23) * (1 + r*(1+r*(0.5+r*(1.0/6+r*(1.0/24)))))
}

func sigmoid(x float32) float32 { return 1 / (1 + exp(clamp(-x, -80, 80))) }

// clamp, larger and smaller skip the care for NaN that makes min and max slow.
func clamp(x, low, high float32) float32 { return smaller(larger(x, low), high) }

func larger(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

func smaller(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func sum(values []float32) (total float32) {
	for _, v := range values {
		total += v
	}
	return total
}

// normalise scales values to sum to 1.
func normalise(values []float32) {
	scale := 1 / sum(values)
	for i := range values {
		values[i] *= scale
	}
}

// shrink sets estimate to the frequencies of counts after adding strength counts spread as in prior.
func shrink(estimate, counts, prior []float32, strength float32) {
	scale := strength / sum(prior)
	for i := range estimate {
		estimate[i] = counts[i] + scale*prior[i] + tiniest
	}
	normalise(estimate)
}

// tiniest keeps every frequency above 0, so that its logarithm is finite.
const tiniest = 1e-6

func addTo(total, values []float32) {
	for i, v := range values {
		total[i] += v
	}
}
