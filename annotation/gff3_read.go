package annotation

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// maxGFF3Line is the longest line that is read, in bytes.
const maxGFF3Line = 16 << 20

// Feature is one row of a GFF3 file.
type Feature struct {
	Seqid, Type string // unescaped
	Start, End  int    // 1-based, inclusive; End may pass the end of a circular record
	Strand      byte   // '+', '-', '.' or '?'
	Phase       int    // bases at the 5' end before the first whole codon
	Line        int
	attributes  string
}

// Attribute returns the unescaped value of an attribute, or "" if there is none.
func (f *Feature) Attribute(key string) string {
	for pair := range strings.SplitSeq(f.attributes, ";") {
		if name, value, _ := strings.Cut(pair, "="); strings.TrimSpace(name) == key {
			return unescapeGFF3(value)
		}
	}
	return ""
}

// ReadGFF3 returns the features of GFF3 text, up to a FASTA section. An error
// begins with the line at fault, if there is one.
func ReadGFF3(r io.Reader) ([]Feature, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxGFF3Line)
	lines.Split(scanAnyLineEnd)
	var features []Feature
	isGFF3 := false
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "##FASTA" || (isGFF3 && strings.HasPrefix(line, ">")) {
			break
		}
		if line == "" || line[0] == '#' {
			isGFF3 = isGFF3 || strings.HasPrefix(line, "##gff-version")
			continue
		}
		feature, err := parseFeature(line)
		if err != nil {
			// A read that failed ends in half a line, and is the real cause.
			return nil, fmt.Errorf("line %d: %w", number, cmp.Or(lines.Err(), err))
		}
		feature.Line, isGFF3 = number, true
		features = append(features, feature)
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("a line is longer than %d MB, so this is not GFF3", maxGFF3Line>>20)
	case err != nil:
		return nil, err
	case !isGFF3:
		return nil, errors.New("the file is empty: it has neither a GFF3 header nor a feature")
	}
	return features, nil
}

// scanAnyLineEnd is bufio.ScanLines for files whose lines may end in a lone CR too.
func scanAnyLineEnd(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if at := bytes.IndexAny(data, "\r\n"); at >= 0 && at+1 < len(data) && data[at] == '\r' && data[at+1] != '\n' {
		return at + 1, data[:at], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func parseFeature(line string) (Feature, error) {
	columns := strings.Split(line, "\t")
	if len(columns) < 8 {
		return Feature{}, whyNotGFF3(line, len(columns))
	}
	for i := range columns {
		columns[i] = strings.TrimSpace(columns[i])
	}
	f := Feature{Seqid: unescapeGFF3(columns[0]), Type: unescapeGFF3(columns[2])}
	if len(columns) > 8 {
		f.attributes = columns[8]
		// Spreadsheets quote a field that holds a comma or a semicolon.
		if n := len(f.attributes); n >= 2 && f.attributes[0] == '"' && f.attributes[n-1] == '"' {
			f.attributes = strings.ReplaceAll(f.attributes[1:n-1], `""`, `"`)
		}
	}
	var startErr, endErr error
	f.Start, startErr = strconv.Atoi(columns[3])
	f.End, endErr = strconv.Atoi(columns[4])
	if startErr != nil || endErr != nil || f.Start < 1 || f.End < f.Start {
		return f, fmt.Errorf("columns 4 and 5 are %.20q and %.20q, but must be whole numbers with 1 ≤ start ≤ end", columns[3], columns[4])
	}
	strand, phase := columns[6], columns[7]
	if len(strand) != 1 || !strings.Contains("+-.?", strand) {
		return f, fmt.Errorf("the strand is %.20q, but must be +, -, . or ?", strand)
	}
	if len(phase) != 1 || !strings.Contains("012.", phase) {
		return f, fmt.Errorf("the phase is %.20q, but must be 0, 1, 2 or a full stop", phase)
	}
	f.Strand = strand[0]
	if phase != "." {
		f.Phase = int(phase[0] - '0')
	}
	return f, nil
}

func whyNotGFF3(line string, columns int) error {
	switch {
	case line[0] == '>':
		return errors.New("this is FASTA or a feature table, not GFF3")
	case strings.HasPrefix(line, "LOCUS "), strings.HasPrefix(line, "DEFINITION "):
		return errors.New("this is GenBank, not GFF3: get the annotation as GFF3 (from Prodigal, with -f gff)")
	}
	return fmt.Errorf("GFF3 has 9 columns separated by tabs, and this line has %d", columns)
}
