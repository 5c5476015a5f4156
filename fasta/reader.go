package fasta

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/biogo/biogo/alphabet"
	biogo "github.com/biogo/biogo/io/seqio/fasta"
	"github.com/biogo/biogo/seq"
	"github.com/biogo/biogo/seq/linear"

	"genewren/internal/fileio"
)

// Input past these limits is refused as soon as it passes them.
const (
	MaxRecordBases = 2_000_000_000
	MaxHeaderBytes = 1 << 20
)

// Record is one sequence. Its name is never empty; its bases may be.
type Record struct {
	Name, Description string
	Bases             []byte // upper-case IUPAC DNA, with T for U; the caller's to keep
	Circular          bool   // the header says so
}

// Reader streams the records of a file.
type Reader struct {
	cleaner  cleaner
	template collector
	input    io.Reader
	parser   *biogo.Reader // nil until the first Read
	err      error
}

// NewReader reads records from r. Errors and warnings begin with name. Unless
// nil, warn is told of empty and nameless records.
func NewReader(r io.Reader, name string, warn func(message string)) *Reader {
	reader := &Reader{cleaner: cleaner{names: new(nameSet), warn: warn, maxBases: MaxRecordBases}}
	reader.Continue(r, name)
	return reader
}

// Continue goes on to another file after io.EOF. Names must be unique across
// the files.
func (r *Reader) Continue(next io.Reader, name string) {
	r.cleaner.fileState = fileState{file: name, line: 1}
	r.input, r.parser, r.err = next, nil, nil
}

// Read returns the next record, or io.EOF after the last. A file without a
// record is an error.
func (r *Reader) Read() (Record, error) {
	if r.parser == nil && r.err == nil {
		r.err = r.start()
	}
	if r.err != nil {
		return Record{}, r.err
	}
	parsed, err := r.parser.Read()
	if err != nil {
		r.err = err
		return Record{}, err
	}
	collected := parsed.(*collector)
	record := collected.record()
	r.template.spare = collected
	return record, nil
}

func (r *Reader) start() error {
	text, err := fileio.Text(r.input)
	if err != nil {
		return fmt.Errorf("%s: %w", r.cleaner.file, err)
	}
	r.cleaner.in = bufio.NewReaderSize(text, blockBytes)
	r.parser = biogo.NewReader(bufio.NewReaderSize(&r.cleaner, 2*blockBytes), &r.template)
	return nil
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
	return NewReader(file, path, nil).ReadAll()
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

// saysCircular recognises Unicycler's and NCBI's marks of a circular record.
func saysCircular(description string) bool {
	if !strings.Contains(description, "ircular") && !strings.Contains(description, "IRCULAR") {
		return false
	}
	for word := range strings.FieldsFuncSeq(description, func(r rune) bool { return strings.ContainsRune(" \t[];,", r) }) {
		if strings.EqualFold(word, "circular=true") || strings.EqualFold(word, "topology=circular") {
			return true
		}
	}
	return false
}
