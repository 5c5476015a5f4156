package annotation

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// probabilityDecimals is the precision of probabilities outside TSV.
const probabilityDecimals = 4

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// appendInt appends a label and then a number.
func appendInt(dst []byte, label string, n int) []byte {
	return strconv.AppendInt(append(dst, label...), int64(n), 10)
}

// appendPadded appends n, which is not negative, at the right of a field.
func appendPadded(dst []byte, n, width int, pad byte) []byte {
	for rest := n; rest >= 10; rest /= 10 {
		width--
	}
	for ; width > 1; width-- {
		dst = append(dst, pad)
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

// appendFixed appends a label and then x with so many decimals, or NA for NaN.
// Integer arithmetic is several times faster than strconv at a fixed precision.
func appendFixed(dst []byte, label string, x float64, decimals int) []byte {
	dst = append(dst, label...)
	if math.IsNaN(x) {
		return append(dst, "NA"...)
	}
	unit := math.Pow10(decimals)
	scaled := math.Round(math.Abs(x) * unit)
	if decimals < 1 || decimals > 9 || scaled > 1e12 {
		return strconv.AppendFloat(dst, x, 'f', decimals, 64)
	}
	if x < 0 && scaled > 0 {
		dst = append(dst, '-')
	}
	dst = append(strconv.AppendInt(dst, int64(scaled)/int64(unit), 10), '.')
	return appendPadded(dst, int(int64(scaled)%int64(unit)), decimals, '0')
}

// appendProbabilities appends a gene's probabilities as key=value pairs, each after the separator.
func appendProbabilities(dst []byte, separator byte, g *Gene) []byte {
	dst = appendFixed(append(dst, separator), "probability=", g.Probability, probabilityDecimals)
	if !g.NoStart {
		dst = appendFixed(append(dst, separator), "start_probability=", g.StartProbability, probabilityDecimals)
	}
	return dst
}

// breakLines splits text[begin:] in place into lines of a width, each ended by a newline.
func breakLines(text []byte, begin, width int) []byte {
	length := len(text) - begin
	lines := (length + width - 1) / width
	text = slices.Grow(text, lines)[:len(text)+lines]
	body := text[begin:]
	for line := lines - 1; line >= 0; line-- {
		from, to := line*width, min((line+1)*width, length)
		copy(body[from+line:], body[from:to])
		body[to+line] = '\n'
	}
	return text
}

// AppendTSVField appends a user's text as one TSV field that R, pandas and
// spreadsheets read as text: in quotes if it holds a quote, a tab or a line
// end, and after an apostrophe if it begins like a formula.
func AppendTSVField(dst []byte, text string) []byte {
	if text != "" && strings.IndexByte("=+-@", text[0]) >= 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\"\t\r\n") {
		return appendQuoted(dst, text)
	}
	return append(dst, text...)
}

// appendQuoted appends text in double quotes, doubling those inside it.
func appendQuoted(dst []byte, text string) []byte {
	return append(append(append(dst, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}
