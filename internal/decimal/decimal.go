// Package decimal writes numbers as strconv does, several times faster. Numbers are most of the program's output.
package decimal

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

var powersOfTen = [...]uint32{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// eightDigits returns the digits of n, which is below 1e8, the first in the lowest byte.
// Each line halves all the groups of digits at once, dividing by a product and a shift.
func eightDigits(n uint32) uint64 {
	fours := uint64(n/1e4) | uint64(n%1e4)<<32
	high := fours * 10486 >> 20 & 0x0000007f0000007f
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000f000f000f000f
	return high | (twos-10*high)<<8
}

// appendLast appends the last count of eight digits. It may write over the 8 bytes after the end of dst.
func appendLast(dst []byte, digits uint64, count int) []byte {
	return binary.LittleEndian.AppendUint64(dst, (digits|0x3030303030303030)>>(8*(8-count)&63))[:len(dst)+count]
}

// AppendInt appends n.
func AppendInt(dst []byte, n int) []byte {
	switch {
	case uint64(n) < 1e8:
		digits := eightDigits(uint32(n))
		return appendLast(dst, digits, 8-bits.TrailingZeros64(digits|1<<56)/8)
	case n > 0:
		return appendLast(AppendInt(dst, n/1e8), eightDigits(uint32(n%1e8)), 8)
	}
	return strconv.AppendInt(dst, int64(n), 10)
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
			return appendLast(dst, eightDigits(whole%1e8), decimals)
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
