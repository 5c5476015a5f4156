package observe

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strings"
)

// MaxTextBytes limits a file of symbols or labels, which is read whole.
const MaxTextBytes = 2_000_000_000

// readAll returns text with \n at the end of each line.
func readAll(r io.Reader) (string, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(r, MaxTextBytes+1)); err != nil {
		return "", err
	}
	if text.Len() > MaxTextBytes {
		return "", fmt.Errorf("the text is longer than the limit of %d bytes", MaxTextBytes)
	}
	// Files joined by cat keep a byte-order mark in the middle.
	lines := strings.ReplaceAll(strings.ReplaceAll(text.String(), "\ufeff", ""), "\r\n", "\n")
	return strings.TrimSuffix(strings.ReplaceAll(lines, "\r", "\n"), "\x1a"), nil
}

// numberedLines gives each line, without its end, and its number from 1.
func numberedLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// isBlank reports whether a line holds nothing but empty cells.
func isBlank(line string) bool { return strings.Trim(line, " \t,;\"\u00a0") == "" }

// delimiterOf returns what separates the cells of a table's line: a space if nothing else does.
func delimiterOf(line string) rune {
	for _, delimiter := range "\t;," {
		if strings.ContainsRune(line, delimiter) {
			return delimiter
		}
	}
	return ' '
}

// cellsOf splits a line of a table, and removes quotes and the spaces around cells.
func cellsOf(line string, delimiter rune) []string {
	if delimiter == ' ' {
		line = strings.Join(strings.Fields(line), " ")
	}
	cells := strings.Split(line, string(delimiter))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		if quoted, err := reader.Read(); err == nil {
			cells = quoted
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}
