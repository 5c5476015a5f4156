package lattice

import "math"

// wide is mantissa × 2^(wideBits × exponent). A chain of segments outgrows
// float64 within a few steps, and log space would cost an exp and a log for each
// edge. The exponent is coarse so that neighbours mostly share it and add directly.
type wide struct {
	mantissa float64
	exponent int64
}

const (
	wideBits = 400
	wideUnit = 0x1p400
	wideHigh = 0x1p200 // products keep mantissas between this and its inverse
	wideLog  = wideBits * math.Ln2
)

var (
	wideZero = wide{0, -1 << 40}
	wideOne  = wide{1, 0}
)

func wideExp(x float64) wide {
	if -wideLog/2 < x && x < wideLog/2 {
		return wide{math.Exp(x), 0}
	}
	exponent := math.Round(x / wideLog)
	return wide{math.Exp(x - exponent*wideLog), int64(exponent)}
}

func (a wide) log() float64 { return math.Log(a.mantissa) + float64(a.exponent)*wideLog }

func (a wide) inverse() wide { return wide{1 / a.mantissa, -a.exponent} }

// scale multiplies by a plain number of moderate size.
func (a wide) scale(by float32) wide { return wide{a.mantissa * float64(by), a.exponent} }

func (a wide) add(b wide) wide {
	if a.exponent == b.exponent {
		return wide{a.mantissa + b.mantissa, a.exponent}
	}
	if a.exponent < b.exponent {
		a, b = b, a
	}
	if a.exponent == b.exponent+1 {
		a.mantissa += b.mantissa * (1 / wideUnit)
	}
	return a
}

func (a wide) mul(b wide) wide {
	m, e := a.mantissa*b.mantissa, a.exponent+b.exponent
	if m > wideHigh {
		return wide{m * (1 / wideUnit), e + 1}
	}
	if m < 1/wideHigh {
		return wide{m * wideUnit, e - 1}
	}
	return wide{m, e}
}

// float converts a product that is known not to be huge; below 2^-200 it gives 0.
func (a wide) float() float64 {
	if a.exponent < 0 {
		return 0
	}
	return a.mantissa
}
