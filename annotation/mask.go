package annotation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"genewren/feature"
	"genewren/internal/flatfile"
	"genewren/internal/table"
)

// maskReader gathers the regions of a mask.
type maskReader struct {
	regions map[string][]feature.Part
	circles map[string]int // the length of each record that GFF3 says is circular
	isGFF   bool
}

// ReadMask returns each record's regions, in the file's order; they may overlap. It reads BED, or the
// rows of GFF3 or GTF, with cells separated by tabs, spaces, commas or semicolons. An error
// begins with the line at fault, if there is one.
func ReadMask(r io.Reader) (map[string][]feature.Part, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	m := maskReader{regions: map[string][]feature.Part{}, circles: map[string]int{}}
	var cells []string
	var title error // why the first line that was skipped is no region
	inFASTA, begun := false, false
	for lines := table.NewScanner(string(text)); lines.More(); {
		line, number := lines.Peek()
		line = strings.TrimLeft(line, ` "`)
		if flatfile.FormatOf([]byte(line)) != "" || !begun && !m.isGFF && strings.HasPrefix(line, ">") {
			return nil, fmt.Errorf("line %d: this is a sequence file, but a mask is BED or GFF3", number)
		}
		isHeader := strings.HasPrefix(line, "##gff-version")
		m.isGFF, inFASTA = m.isGFF || isHeader, !isHeader && (inFASTA || m.isGFF && strings.HasPrefix(line, ">"))
		if inFASTA || table.IsBlank(line) || line[0] == '#' || isBrowserLine(line) {
			lines.Line()
			continue
		}
		if cells, err = lines.Row(cells[:0], maskDelimiter(line)); err != nil {
			return nil, err
		}
		err := m.addRow(cells)
		switch {
		case err == nil:
			begun = true
		case isColumnNames(cells):
		case slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, "start") }):
			return nil, fmt.Errorf("line %d: the columns are not in BED's order; put the record first, then the start, counted from 0, and the end", number)
		case !begun && isTitle(cells):
			if title == nil {
				title = fmt.Errorf("line %d: %w", number, err)
			}
		default:
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if !begun && title != nil {
		return nil, title
	}
	return m.regions, nil
}

// maskDelimiter is the first in a line, as later cells may hold the others as text.
func maskDelimiter(line string) byte {
	if strings.Contains(line, "\t") {
		return '\t'
	}
	if words := strings.Fields(line); len(words) >= 3 && !strings.ContainsAny(words[0], ",;") && !strings.ContainsAny(words[1][:1], ",;") {
		return ' '
	}
	if at := strings.IndexAny(line, ",;"); at >= 0 {
		return line[at]
	}
	return ' '
}

// isColumnNames reports whether cells head the columns of BED or GFF3, in their order.
func isColumnNames(cells []string) bool {
	names := func(at int) bool {
		word := func(i int) string { return strings.ToLower(cells[i]) }
		return at+1 < len(cells) && strings.Contains(word(at), "start") && (strings.Contains(word(at+1), "end") || strings.Contains(word(at+1), "stop"))
	}
	return names(1) || len(cells) >= leastColumns && names(3)
}

// isTitle reports whether cells cannot be a mistyped region, nor the heading of another kind of table.
func isTitle(cells []string) bool {
	isEnd := func(cell string) bool {
		_, err := parsePosition(cell)
		_, place, _ := strings.Cut(cell, ":") // as in chr:10-20
		return err == nil || slices.Contains([]string{"start", "end", "stop"}, strings.ToLower(cell)) ||
			place != "" && strings.Trim(place, "0123456789,.-") == ""
	}
	beginsWithDigit := func(cell string) bool { return cell != "" && isDigit(cell[0]) }
	if len(cells) >= 3 && beginsWithDigit(cells[1]) && beginsWithDigit(cells[2]) {
		return false
	}
	return !slices.ContainsFunc(cells[:min(len(cells), 5)], isEnd)
}

func (m *maskReader) addRow(cells []string) error {
	hasStrand := len(cells) >= leastColumns && len(cells[6]) == 1 && strings.Contains("+-.?", cells[6])
	rowIsGFF := hasStrand && strings.ContainsFunc(cells[2], func(c rune) bool { return c == '.' || unicode.IsLetter(c) }) && !isDigit(cells[2][0])
	if m.isGFF = m.isGFF || rowIsGFF; m.isGFF && !rowIsGFF {
		return errors.New("this is not a row of GFF3, as others in the file are")
	}
	if len(cells) < 3 || cells[0] == "" {
		return errors.New("a region of BED is a record's name, a start from 0 and an end, each in its own column")
	}
	name, at, first := cells[0], 1, 1
	if rowIsGFF {
		name, at, first = unescapeGFF3(name), 3, 0
	}
	start, err := parsePosition(cells[at])
	if err != nil {
		return fmt.Errorf("column %d must be the start, but %w", at+1, err)
	}
	end, err := parsePosition(cells[at+1])
	switch {
	case err != nil:
		return fmt.Errorf("column %d must be the end, but %w", at+2, err)
	case end < start:
		return fmt.Errorf("the region ends at %d, before it starts at %d; put the lower position first", end, start)
	case start+first < 1:
		return errors.New("the start is 0, but GFF3 counts from 1")
	case start+first > end: // BED's place between two bases
		return nil
	}
	part := feature.Part{Start: start + first, End: end}
	if rowIsGFF && start == 1 {
		if row := (Row{Type: cells[2], attributes: strings.Join(cells[leastColumns:], ";")}); row.describesRecord(name) {
			if mark := row.Attribute("Is_circular"); mark != "" && isSet(mark) {
				m.circles[name] = end
			}
			return nil
		}
	}
	m.regions[name] = part.AppendPieces(m.regions[name], cmp.Or(m.circles[name], end))
	return nil
}

// describesRecord reports whether r is the row with which an annotation introduces a record.
func (r *Row) describesRecord(name string) bool {
	switch r.Type {
	case "source", "chromosome", "supercontig", "databank_entry":
		return true
	case "region", "contig":
		return r.Attribute("Is_circular") != "" || r.Attribute("mol_type") != "" || r.Attribute("gbkey") == "Src" || r.Attribute("ID") == name
	}
	return false
}

// parsePosition reads a whole number, also as 1,200,000, 1200000.0 or R's 1.2e+06.
func parsePosition(cell string) (int, error) {
	if n, err := strconv.ParseUint(cell, 10, 32); err == nil {
		return int(n), nil
	}
	digits := cell
	if groupedDigits().MatchString(cell) {
		digits = strings.Map(func(c rune) rune {
			if !unicode.IsDigit(c) {
				return -1
			}
			return c
		}, cell)
	}
	x, err := strconv.ParseFloat(digits, 64)
	whole, fraction, _ := strings.Cut(digits, ".")
	switch {
	case err != nil || x < 0 || x > maxPosition || math.IsNaN(x):
	case strings.Contains(digits, "E"):
		return 0, fmt.Errorf("%.20q may have been rounded by a spreadsheet; format the column as whole numbers", cell)
	case len(whole) <= 3 && len(fraction) == 3 && x > 0:
		return 0, fmt.Errorf("%.20q may be a fraction or thousands; write it with digits alone", cell)
	case x == math.Trunc(x):
		return int(x), nil
	}
	return 0, fmt.Errorf("%.20q is not a position", cell)
}

// groupedDigits matches thousands that cannot be a fraction: one full stop could.
var groupedDigits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[1-9]\d{0,2}(([,' \x{a0}\x{202f}’]\d{3})+|(\.\d{3}){2,})$`)
})
