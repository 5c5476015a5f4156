package lattice

import "math"

// wide is mantissa × 2^exponent. A chain of segments outgrows float64 within a few steps,
// and log space would cost an exp and a log for each edge. No operation takes a branch.
type wide struct {
	mantissa float64
	exponent int64
}

var wideZero = wide{0, -1 << 40}

// power returns 2^n for n up to 1023. It stops at a floor that leaves room for any float32 factor.
func power(n int64) float64 { return math.Float64frombits(uint64(max(n, -800)+1023) << 52) }

// wideExp is e to the x, within a relative 1e-12 and the rounding of x.
func wideExp(x float64) wide {
	const steps, rounder = len(twoToThe), 3 << 51 // adding the second leaves a whole number in the low bits
	const step = math.Ln2 / float64(steps)
	rounded := x*(1/step) + rounder
	n, r := int64(math.Float64bits(rounded))<<13>>13, x-(rounded-rounder)*step
	return wide{twoToThe[n&int64(steps-1)] * (1 + r + r*r*(0.5+r*(1.0/6)+r*r*(1.0/24))), n >> stepBits}
}

const stepBits = 6

var twoToThe = func() (powers [1 << stepBits]float64) {
	for i := range powers {
		powers[i] = math.Exp2(float64(i) / (1 << stepBits))
	}
	return powers
}()

func (a wide) log() float64 { return math.Log(a.mantissa) + float64(a.exponent)*math.Ln2 }

func (a wide) inverse() wide { return wide{1 / a.mantissa, -a.exponent} }

// scale multiplies by a plain number.
func (a wide) scale(by float32) wide { return wide{a.mantissa * float64(by), a.exponent} }

func (a wide) mul(b wide) wide { return wide{a.mantissa * b.mantissa, a.exponent + b.exponent} }

func (a wide) add(b wide) wide {
	top := max(a.exponent, b.exponent)
	return wide{a.mantissa*power(a.exponent-top) + b.mantissa*power(b.exponent-top), top}
}

// normal brings a positive mantissa back to between 1 and 2.
func (a wide) normal() wide {
	bits := math.Float64bits(a.mantissa)
	return wide{math.Float64frombits(bits&(1<<52-1) | 1023<<52), a.exponent + int64(bits>>52) - 1023}
}

// float converts a product that is known not to be huge.
func (a wide) float() float64 { return a.mantissa * power(a.exponent) }

// distant sums the nodes of each class that are beyond the reach of the gap tables.
type distant struct {
	mantissas [Classes]float64
	exponent  int64
}

func (d *distant) add(class uint8, a wide) {
	top := max(d.exponent, a.exponent)
	by := power(d.exponent - top)
	d.mantissas[0], d.mantissas[1], d.exponent = d.mantissas[0]*by, d.mantissas[1]*by, top
	d.mantissas[class%Classes] += a.mantissa * power(a.exponent-top)
}

// plusOne returns the sum of the classes, each with a factor, and of the empty chain.
func (d *distant) plusOne(factors *[Classes]float64) wide {
	return wide{power(-d.exponent) + d.mantissas[0]*factors[0] + d.mantissas[1]*factors[1], d.exponent}
}
