package annotation

import (
	"math"
	"slices"
	"strings"

	"genewren/internal/decimal"
)

// probabilityDecimals is the precision of probabilities outside TSV.
const probabilityDecimals = 4

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// appendInt appends a label and then a number.
func appendInt(dst []byte, label string, n int) []byte {
	return decimal.AppendInt(append(dst, label...), n)
}

// appendPadded appends n, which is not negative, at the right of a field.
func appendPadded(dst []byte, n, width int, pad byte) []byte {
	for rest := n; rest >= 10; rest /= 10 {
		width--
	}
	for ; width > 1; width-- {
		dst = append(dst, pad)
	}
	return decimal.AppendInt(dst, n)
}

// appendFixed appends a label and then x with so many decimals, or NA for NaN.
// A half rounds away from zero.
func appendFixed(dst []byte, label string, x float64, decimals int) []byte {
	dst = append(dst, label...)
	if math.IsNaN(x) {
		return append(dst, "NA"...)
	}
	if 1 <= decimals && decimals <= 9 {
		unit := math.Pow10(decimals)
		x = math.Round(x*unit) / unit
	}
	return decimal.Append(dst, x, decimals)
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
