package track

import (
	"strconv"

	"genewren/annotation"
	"genewren/internal/decimal"
	"genewren/internal/observe"
)

// appendPosition appends a tab and a position.
func appendPosition(dst []byte, position int) []byte {
	return decimal.AppendInt(append(dst, '\t'), position)
}

// appendNumber appends a tab and x with so many decimals.
func appendNumber(dst []byte, x float64, decimals int) []byte {
	return decimal.Append(append(dst, '\t'), x, decimals)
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
	const room = 80 // bytes, for the rest of a short row
	return append(append(annotation.AppendTSVField(make([]byte, 0, len(x.Name)+room), x.Name), '\t'), observe.FrameName(x.Frame)...)
}
