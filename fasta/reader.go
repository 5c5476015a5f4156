package fasta

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/io/seqio"
	biogofasta "github.com/biogo/biogo/io/seqio/fasta"
	biogofastq "github.com/biogo/biogo/io/seqio/fastq"
	"github.com/biogo/biogo/seq"
	"github.com/biogo/biogo/seq/linear"

	"genewren/feature"
	"genewren/internal/fileio"
)

// Input past these limits is refused as soon as it passes them.
const (
	MaxRecordBases = 2_000_000_000
	MaxHeaderBytes = 1 << 20
)

// Record is one sequence. Its name is never empty, and unique in its input; its bases may be empty.
type Record struct {
	Name, Description string
	Bases             []byte         // upper-case IUPAC DNA, with T for U and N for X; the caller's to keep
	Circular          bool           // the header says so
	LowerCase         []feature.Part // the runs that FASTA or FASTQ had in lower case, if they were asked for
}

// Options are a Reader's choices.
type Options struct {
	Warn           func(message string) // unless nil, is told of empty and nameless records
	FindLowerCase  bool
	DashIsUnknown  bool // read - as N, and not as the sign of an alignment; in FASTA . ? ~ and * too
	NamesMayRepeat bool // keep every name as it is
}

// Reader streams the records of a file.
type Reader struct {
	input input
	raw   io.Reader
	next  func() (Record, error) // nil until the first Read
	err   error
}

// NewReader reads records from r. Errors and warnings begin with name.
func NewReader(r io.Reader, name string, o Options) *Reader {
	reader := &Reader{input: input{Options: o, maxBases: MaxRecordBases}}
	reader.Continue(r, name)
	return reader
}

// Continue goes on to another file after io.EOF. Names are unique across the files.
func (r *Reader) Continue(next io.Reader, name string) {
	r.input.file, r.input.line, r.input.warnings = name, 1, 0
	r.raw, r.next, r.err = next, nil, nil
}

// Read returns the next record, or io.EOF after the last. A file without a
// record is an error.
func (r *Reader) Read() (record Record, err error) {
	switch {
	case r.err != nil:
	case r.next == nil:
		record, r.err = r.first()
	default:
		record, r.err = r.next()
	}
	return record, r.err
}

// first takes the file for FASTA, until its first record shows otherwise.
func (r *Reader) first() (Record, error) {
	text, err := fileio.Text(r.raw)
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", r.input.file, err)
	}
	cleaner, template := newCleaner(&r.input, text), new(collector)
	r.next = r.collect(biogofasta.NewReader(bufio.NewReaderSize(cleaner, 2*blockBytes), template), template)
	record, err := r.next()
	switch err {
	case errFASTQ:
		r.next = r.collect(biogofastq.NewReader(bufio.NewReaderSize(newFASTQCleaner(&r.input, cleaner.in), 2*blockBytes), template), template)
	case errFlatFile:
		r.next = flatRecords(&r.input, cleaner.in)
	default:
		return record, err
	}
	return r.next()
}

func (r *Reader) collect(parser seqio.Reader, template *collector) func() (Record, error) {
	return func() (Record, error) {
		parsed, err := parser.Read()
		if err != nil {
			return Record{}, err
		}
		template.spare = parsed.(*collector)
		record := template.spare.record()
		if r.input.FindLowerCase {
			record.LowerCase = raiseCase(record.Bases)
		}
		return record, nil
	}
}

// ReadAll returns the remaining records.
func (r *Reader) ReadAll() ([]Record, error) { return Collect(r.Read) }

// Collect calls next until io.EOF and returns the records it gave.
func Collect(next func() (Record, error)) ([]Record, error) {
	var records []Record
	for {
		record, err := next()
		if err == io.EOF {
			return records, nil
		}
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
}

// ReadFile returns all records of a file, without warnings.
func ReadFile(path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return NewReader(file, path, Options{}).ReadAll()
}

// collector is the template that biogo fills. It keeps each line, which biogo
// allocates afresh, so that a record is copied once and never regrown.
type collector struct {
	linear.Seq
	lines [][]byte
	spare *collector // for the next Clone
}

func (c *collector) Clone() seq.Sequence {
	clone := c.spare
	if c.spare = nil; clone == nil {
		clone = new(collector)
	}
	return clone
}

func (c *collector) AppendLetters(letters ...alphabet.Letter) error {
	c.lines = append(c.lines, alphabet.LettersToBytes(letters))
	return nil
}

// AppendQLetters drops the qualities, which no finder uses.
func (c *collector) AppendQLetters(letters ...alphabet.QLetter) error {
	bases := make([]byte, len(letters))
	for i, letter := range letters {
		bases[i] = byte(letter.L)
	}
	c.lines = append(c.lines, bases)
	return nil
}

// record returns what was collected and empties the collector.
func (c *collector) record() Record {
	record := Record{Name: c.ID, Description: strings.TrimSpace(c.Desc), Circular: saysCircular(c.Desc)}
	if len(c.lines) == 1 {
		record.Bases = c.lines[0]
	} else {
		record.Bases = bytes.Join(c.lines, nil)
	}
	clear(c.lines)
	c.lines, c.Desc = c.lines[:0], ""
	return record
}

// signs brings the ways to write a key and its value to one.
var signs = strings.NewReplacer(" = ", "=", ": ", "=", ":", "=", `"`, "", "'", "")

// saysCircular recognises the marks that assemblers and NCBI put on a circular
// record: circular=true, circular=Y, suggestCircular=yes, [topology=circular].
func saysCircular(description string) bool {
	if !strings.Contains(description, "ircular") && !strings.Contains(description, "IRCULAR") {
		return false
	}
	for word := range strings.FieldsFuncSeq(signs.Replace(strings.ToLower(description)), func(r rune) bool { return strings.ContainsRune(" \t[]();,|", r) }) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "circular", "suggestcircular", "is_circular", "iscircular":
			if slices.Contains([]string{"true", "t", "yes", "y", "1"}, value) {
				return true
			}
		case "topology":
			if value == "circular" {
				return true
			}
		}
	}
	return false
}
