// Package flatfile splits GenBank and EMBL files into records: the name, the
// topology, the letters of the sequence, and the lines of the feature table.
package flatfile

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"genewren/internal/fileio"
)

// Format is GenBank or EMBL, as messages spell it.
type Format string

// The formats.
const (
	GenBank Format = "GenBank"
	EMBL    Format = "EMBL"
)

// MaxBases bounds a record.
const MaxBases = 2_000_000_000

// FormatOf returns the format whose records begin with such a line, or "".
func FormatOf(line []byte) Format {
	switch line = bytes.TrimPrefix(line, []byte("\uFEFF")); {
	case bytes.HasPrefix(line, []byte("LOCUS ")), bytes.HasPrefix(line, []byte("LOCUS\t")):
		return GenBank
	case bytes.HasPrefix(line, []byte("ID   ")):
		return EMBL
	}
	return ""
}

// Record is one entry.
type Record struct {
	Format      Format
	Line        int    // where it begins
	Name        string // the accession with its version, or else Locus
	Locus       string // the name on the first line
	Description string
	Length      int // as stated on the first line, or else of Letters
	Circular    bool
	Letters     []byte // of the sequence, without spaces and numbers, and unchecked; may be empty
	Features    []Line // only if the Reader keeps them
}

// Line is a line of a feature table, with spaces in place of EMBL's FT.
type Line struct {
	Number int
	Text   string
}

// Error is a fault at a line of the file.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Reader streams the records of a file. Text above the first record is skipped.
type Reader struct {
	KeepFeatures bool

	lines     *fileio.Lines
	pastTitle bool
}

// NewReader reads plain UTF-8 text.
func NewReader(r io.Reader) *Reader { return &Reader{lines: fileio.NewLines(r, MaxBases)} }

// Read returns the next record, or io.EOF after the last.
func (r *Reader) Read() (*Record, error) {
	e, err := r.begin()
	if err != nil {
		return nil, err
	}
	for {
		line, err := r.lines.Next()
		switch {
		case err == io.EOF || err == nil && FormatOf(line) != "":
			return nil, r.errorf("%s record %q is cut short: it has no closing //; copy or download it again", e.Format, e.Locus)
		case err != nil:
			return nil, err
		case bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("//")) && (e.section == sequence || line[0] == '/'):
			return &e.Record, r.finish(e)
		case e.section == sequence:
			if e.addLetters(line); len(e.Letters) > MaxBases {
				return nil, r.errorf("record %q is longer than the limit of %d bases", e.Locus, MaxBases)
			}
		case len(bytes.TrimSpace(line)) == 0:
		case e.take(line) && r.KeepFeatures:
			e.Features = append(e.Features, Line{r.lines.Number, "  " + string(line[min(2, len(line)):])})
		}
	}
}

// begin reads up to the first line of a record.
func (r *Reader) begin() (*entry, error) {
	for {
		line, err := r.lines.Next()
		if err != nil {
			return nil, err
		}
		if format := FormatOf(line); format != "" {
			r.pastTitle = true
			e := &entry{Record: Record{Format: format, Line: r.lines.Number, Length: -1}}
			if isProtein := e.takeFirstLine(string(line)); isProtein {
				return nil, r.errorf("%s record %q is protein, not DNA; give the nucleotide sequence", format, e.Locus)
			}
			if e.Length > MaxBases {
				return nil, r.errorf("record %q is longer than the limit of %d bases", e.Locus, MaxBases)
			}
			return e, nil
		}
		if bytes.Contains(line, []byte("Genetic Sequence Data Bank")) { // heads each file of a GenBank release
			r.pastTitle = false
		}
		if line = bytes.TrimSpace(line); r.pastTitle && len(line) > 0 && line[0] != '#' && string(line) != "//" {
			return nil, r.errorf("after // only another GenBank or EMBL record may follow, not %.40q", line)
		}
	}
}

func (r *Reader) finish(e *entry) error {
	if count := len(e.Letters); e.Length < 0 {
		// Prokka lets a long name run into the length.
		if name, _ := strings.CutSuffix(e.Locus, strconv.Itoa(count)); e.nameHoldsLength {
			e.Locus = name
		}
		e.Length = count
	} else if count > 0 && count != e.Length {
		return r.errorf("%s record %q has %d bases, but its first line says %d; it is damaged or cut short", e.Format, e.Locus, count, e.Length)
	}
	if e.Name == "" {
		e.Name = e.Locus
	}
	if e.Description = strings.TrimSpace(e.description.String()); e.Format == GenBank {
		e.Description = strings.TrimSuffix(e.Description, ".") // the format ends every DEFINITION with one
	}
	return nil
}

func (r *Reader) errorf(format string, args ...any) error {
	return &Error{r.lines.Number, fmt.Sprintf(format, args...)}
}
