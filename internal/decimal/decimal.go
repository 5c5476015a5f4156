// Package decimal writes numbers as strconv does, several times faster. Numbers are most of the program's output.
package decimal

import (
	"math"
	"slices"
	"strconv"
)

const digitPairs = "00010203040506070809101112131415161718192021222324" +
	"25262728293031323334353637383940414243444546474849" +
	"50515253545556575859606162636465666768697071727374" +
	"75767778798081828384858687888990919293949596979899"

var powersOfTen = [...]uint32{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// appendDigits appends the last so many digits of n.
func appendDigits(dst []byte, n uint32, count int) []byte {
	dst = slices.Grow(dst, count)[:len(dst)+count]
	digits := dst[len(dst)-count:]
	for ; count >= 2; count, n = count-2, n/100 {
		pair := n % 100 * 2
		digits[count-2], digits[count-1] = digitPairs[pair], digitPairs[pair+1]
	}
	if count == 1 {
		digits[0] = byte('0' + n%10)
	}
	return dst
}

// AppendInt appends n.
func AppendInt(dst []byte, n int) []byte {
	if uint64(n) > math.MaxUint32 {
		return strconv.AppendInt(dst, int64(n), 10)
	}
	count := 1
	for count < len(powersOfTen) && powersOfTen[count] <= uint32(n) {
		count++
	}
	return appendDigits(dst, uint32(n), count)
}

// Append appends x with so many decimals, as strconv rounds it. It writes infinity as inf, and never -0.
func Append(dst []byte, x float64, decimals int) []byte {
	if 1 <= decimals && decimals < len(powersOfTen) {
		unit := powersOfTen[decimals]
		scaled := math.Abs(x)*float64(unit) + 0.5
		whole := uint32(scaled)
		// Near a tie the product's own rounding could decide, so strconv must.
		if rest := scaled - float64(whole); scaled < 2e9 && rest > 1e-6 && rest < 1-1e-6 {
			if x < 0 && whole > 0 {
				dst = append(dst, '-')
			}
			if whole < unit {
				dst = append(dst, '0', '.')
			} else {
				dst = append(AppendInt(dst, int(whole/unit)), '.')
			}
			return appendDigits(dst, whole, decimals)
		}
	}
	switch {
	case math.IsInf(x, 1):
		return append(dst, "inf"...)
	case math.IsInf(x, -1):
		return append(dst, "-inf"...)
	case x <= 0 && x > -0.5*math.Pow10(-decimals):
		x = 0
	}
	return strconv.AppendFloat(dst, x, 'f', decimals, 64)
}
