package track

import (
	"math"
	"slices"
	"strconv"

	"genewren/annotation"
	"genewren/internal/observe"
)

const digitPairs = "00010203040506070809101112131415161718192021222324" +
	"25262728293031323334353637383940414243444546474849" +
	"50515253545556575859606162636465666768697071727374" +
	"75767778798081828384858687888990919293949596979899"

// putDigits fills dst with the last digits of n.
func putDigits(dst []byte, n uint32) {
	i := len(dst)
	for ; i >= 2; i, n = i-2, n/100 {
		pair := n % 100 * 2
		dst[i-2], dst[i-1] = digitPairs[pair], digitPairs[pair+1]
	}
	if i == 1 {
		dst[0] = byte('0' + n%10)
	}
}

// appendPosition appends a tab and a position, which is below 2^32.
func appendPosition(dst []byte, position int) []byte {
	digits := 1
	for limit := 10; limit <= position; limit *= 10 {
		digits++
	}
	at := len(dst)
	dst = slices.Grow(dst, digits+1)[:at+digits+1]
	dst[at] = '\t'
	putDigits(dst[at+1:], uint32(position))
	return dst
}

// appendNumber appends a tab and x with so many decimals, as strconv rounds it.
// Probabilities, which are nearly all of the output, take a faster way.
func appendNumber(dst []byte, x float64, decimals int) []byte {
	if 0 <= x && x <= 1 && 1 <= decimals && decimals <= 9 {
		unit := math.Pow10(decimals)
		scaled := x*unit + 0.5
		whole := uint32(scaled)
		// Near a tie the product's own rounding could decide, so strconv must.
		if rest := scaled - float64(whole); rest > 1e-6 && rest < 1-1e-6 {
			at := len(dst)
			dst = slices.Grow(dst, decimals+3)[:at+decimals+3]
			dst[at], dst[at+1], dst[at+2] = '\t', '0', '.'
			if scaled >= unit {
				dst[at+1] = '1'
			}
			putDigits(dst[at+3:], whole)
			return dst
		}
	}
	dst = append(dst, '\t')
	if math.IsInf(x, 1) {
		return append(dst, "inf"...)
	}
	if math.IsInf(x, -1) {
		return append(dst, "-inf"...)
	}
	if x <= 0 && x > -0.5*math.Pow10(-decimals) {
		x = 0 // never -0.000
	}
	return strconv.AppendFloat(dst, x, 'f', decimals, 64)
}

// modelName returns the name of a state or symbol as a TSV field. The textbook's
// + and - and numbers such as -1 are no formulas, and stay as they are.
func modelName(name string) string {
	if _, err := strconv.ParseFloat(name, 64); err == nil || name == "+" || name == "-" {
		return name
	}
	return string(annotation.AppendTSVField(nil, name))
}

func modelNames(names []string) (fields []string) {
	for _, name := range names {
		fields = append(fields, modelName(name))
	}
	return fields
}

// rowStart returns the seqid and frame columns.
func rowStart(x observe.Layout) []byte {
	return append(append(annotation.AppendTSVField(nil, x.Name), '\t'), observe.FrameName(x.Frame)...)
}
