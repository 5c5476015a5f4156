package observe

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"genewren/codon"
	"genewren/fasta"
	"genewren/hmm"
	"genewren/hmm/modelfile"
)

// TextReader reads sequences of symbols or numbers, and names them 1, 2, …
// across all the files it is given.
//
// A line is a sequence. A file with one value a line is a column: one sequence,
// or several with blank lines between them.
type TextReader struct {
	Vocabulary *Vocabulary
	// Column, if set, picks one column of a table by its heading or its number from 1.
	Column string
	Warn   func(message string)

	named int
}

// parsedText is the values of a file and how they are laid out.
type parsedText struct {
	values    hmm.Sequence
	lineEnds  []int // values so far, at the end of each line that has any
	groupEnds []int // and at each blank line
}

func (p *parsedText) endGroup() {
	if n := p.values.Len(); n > 0 && (len(p.groupEnds) == 0 || p.groupEnds[len(p.groupEnds)-1] < n) {
		p.groupEnds = append(p.groupEnds, n)
	}
}

// Read returns the sequences of a file in UTF-8. An error begins with its line, if it has one.
func (t *TextReader) Read(r io.Reader) ([]*Record, error) {
	text, err := readAll(r)
	if err != nil {
		return nil, err
	}
	parse := t.parseLines
	if t.Column != "" {
		parse = t.parseColumn
	}
	var parsed parsedText
	if err := parse(text, &parsed); err != nil {
		return nil, err
	}
	if parsed.values.Len() == 0 {
		return nil, errors.New("the file holds no observations")
	}
	ends := parsed.lineEnds
	if t.Column != "" || len(ends) == parsed.values.Len() {
		parsed.endGroup()
		ends = parsed.groupEnds
	}
	records, from := make([]*Record, len(ends)), 0
	for i, to := range ends {
		t.named++
		records[i] = &Record{
			Record: fasta.Record{Name: strconv.Itoa(t.named)}, Length: to - from,
			Frames: []codon.Frame{NoFrame}, values: parsed.values.Slice(from, to),
		}
		from = to
	}
	return records, nil
}

func (t *TextReader) isComment(line string) bool {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "#") {
		return false
	}
	_, err := t.Vocabulary.Parse(line[:strings.IndexAny(line+" ", " \t,;")])
	return err != nil
}

const pickAColumn = "if this is a table, pick one column with --column"

func (t *TextReader) parseLines(text string, p *parsedText) error {
	numeric := t.Vocabulary.kind != modelfile.KindCategorical
	var heading error // why the first line is not data, if it may be a column's heading
	headingLine, commaLine, oneNumberALine := 0, 0, numeric
	for number, line := range numberedLines(text) {
		if isBlank(line) {
			p.endGroup()
			continue
		}
		if t.isComment(line) {
			continue
		}
		line = strings.TrimRight(strings.TrimSpace(line), " \t,;")
		if numeric && strings.Contains(line, ",") {
			if mixesCommas(line) {
				return fmt.Errorf("line %d: commas stand beside other separators, so they may be inside numbers; %s", number, plainNumbers)
			}
			commaLine = max(commaLine, number)
		}
		oneNumberALine = oneNumberALine && (p.values.Len() == 0 && t.mayBeHeading(line) || t.mayBeOneNumber(line))
		if err := t.parseLine(line, &p.values); err != nil {
			err = fmt.Errorf("line %d: %w", number, err)
			switch {
			case p.values.Len() > 0 || heading != nil:
				return err
			case line[0] == '>':
				return fmt.Errorf("line %d: this is FASTA, which is read without --symbols", number)
			case t.mayBeHeading(line):
				heading, headingLine = err, number
				continue
			case strings.ContainsAny(line, "\t,;"):
				return fmt.Errorf("%w; %s", err, pickAColumn)
			}
			return err
		}
		p.lineEnds = append(p.lineEnds, p.values.Len())
	}
	lines := len(p.lineEnds)
	switch {
	case oneNumberALine && commaLine > 0 && lines > 1:
		return fmt.Errorf("line %d: the comma may separate two values or be inside a number; separate values with spaces, or %s", commaLine, plainNumbers)
	case heading != nil && (lines == 0 || lines != p.values.Len()):
		return heading
	case p.hasIndexColumn():
		return fmt.Errorf("the first values of the lines count up by one, like an index or a year; %s", pickAColumn)
	case heading != nil && t.Warn != nil:
		t.Warn(fmt.Sprintf("line %d is taken as the column's heading", headingLine))
	}
	return nil
}

// parseLine appends the values of a line that has no separator at its end.
func (t *TextReader) parseLine(line string, values *hmm.Sequence) error {
	for line != "" {
		word, end := "", strings.IndexAny(line, " \t,;")
		if quoted, rest, closed := strings.Cut(line[1:], `"`); line[0] == '"' && closed {
			word, line = strings.TrimSpace(quoted), rest
		} else if end >= 0 {
			word, line = line[:end], line[end:]
		} else {
			word, line = line, ""
		}
		if word == "" {
			return errors.New("a cell is empty; write NA for a missing value")
		}
		value, err := t.Vocabulary.Parse(word)
		if err != nil {
			return err
		}
		values.Append(value)
		// One delimiter, so that a second shows as an empty cell.
		if line = strings.TrimLeft(line, " "); line != "" && strings.IndexByte("\t,;", line[0]) >= 0 {
			line = strings.TrimLeft(line[1:], " ")
		}
	}
	return nil
}

// mayBeHeading reports whether a line is one cell that begins with a letter and is not symbols run together.
func (t *TextReader) mayBeHeading(line string) bool {
	letters := []rune(strings.Trim(line[:min(len(line), 100)], `"`))
	return len(letters) > 0 && unicode.IsLetter(letters[0]) && !strings.ContainsAny(line, "\t,;") && !t.Vocabulary.runsTogether(line)
}

// mayBeOneNumber reports whether a line could be a single number with a
// thousands separator or, among measurements, a decimal comma.
func (t *TextReader) mayBeOneNumber(line string) bool {
	if strings.ContainsAny(line, " \t;") {
		return false
	}
	whole, _, _ := strings.Cut(line, ".")
	groups := strings.Split(strings.TrimPrefix(whole, "-"), ",")
	if t.Vocabulary.kind == modelfile.KindGaussian && len(groups) == 2 && whole == line {
		return true
	}
	return !strings.Contains(line, ",") || len(groups) > 1 && len(groups[0]) <= 3 && !strings.Contains(line[len(whole):], ",") &&
		!slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 })
}

// mixesCommas reports whether a line has both a comma between digits and values separated otherwise.
func mixesCommas(line string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	tight, other := false, false
	for i := 1; i < len(line)-1; i++ {
		switch line[i] {
		case ',':
			tight = tight || isDigit(line[i-1]) && isDigit(line[i+1])
		case '\t', ';':
			other = true
		case ' ':
			other = other || isDigit(line[i-1]) && !strings.HasPrefix(strings.TrimLeft(line[i:], " "), ",")
		}
	}
	return tight && other
}

// hasIndexColumn reports whether the lines are the rows of a table that numbers them.
func (p *parsedText) hasIndexColumn() bool {
	const enoughLines = 8 // fewer could count up by chance
	if len(p.lineEnds) < enoughLines || p.lineEnds[0] < 2 {
		return false
	}
	width := p.lineEnds[0]
	for i, end := range p.lineEnds {
		if end != (i+1)*width || p.values.At(i*width) != p.values.At(0)+float64(i) {
			return false
		}
	}
	return true
}

// parseColumn reads one column of a table. An empty cell is a missing value.
func (t *TextReader) parseColumn(text string, p *parsedText) error {
	position, err := strconv.Atoi(t.Column)
	column, byName := position-1, err != nil || position < 1
	var delimiter rune
	for number, line := range numberedLines(text) {
		if isBlank(line) {
			p.endGroup()
			continue
		}
		if t.isComment(line) {
			continue
		}
		isFirst := delimiter == 0
		if isFirst {
			delimiter = delimiterOf(line)
		}
		cells := cellsOf(line, delimiter)
		if isFirst && byName {
			if column = slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, t.Column) }); column < 0 {
				delimiter = 0 // a title above the headings
			}
			position = len(cells)
			continue
		}
		// R's write.table has no heading over its row names, which would shift every column.
		if column >= len(cells) || byName && len(cells) > position && cells[len(cells)-1] != "" {
			return fmt.Errorf("line %d: its %d cells do not fit column %s of the table", number, len(cells), t.Column)
		}
		value := math.NaN()
		if cells[column] != "" {
			if value, err = t.Vocabulary.Parse(cells[column]); err != nil && isFirst && t.mayBeHeading(cells[column]) {
				continue // the heading
			} else if err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
		p.values.Append(value)
	}
	if delimiter == 0 && byName {
		return fmt.Errorf("no column has the heading %q", t.Column)
	}
	return nil
}
