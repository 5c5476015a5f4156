package track

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"genewren/codon"
	"genewren/hmm/modelfile"
	"genewren/internal/fileio"
	"genewren/internal/observe"
)

// Source gives records in turn, and then io.EOF.
type Source = func() (*observe.Record, error)

// Tables are what a model says about records. HMM and Genes implement them.
type Tables interface {
	Likelihood(w io.Writer, next Source, o Options) error
	// Posterior writes the rows of each frame to the writer that to gives for it. For TSV that is always the same.
	Posterior(to func(codon.Frame) io.Writer, next Source, o Options) error
	Decode(w io.Writer, next Source, o Options) error
	// StateNames lists what Options.State can select.
	StateNames() []string
}

// HMM writes the tables of a hidden Markov model.
type HMM struct{ *modelfile.Model }

// StateNames implements Tables.
func (m HMM) StateNames() []string { return m.Model.StateNames }

// Format is a layout of rows.
type Format string

// Posteriors are written as TSV or BedGraph; decoded paths as TSV, GFF3 or BED.
const (
	TSV      Format = "tsv"
	BedGraph Format = "bedgraph"
	GFF3     Format = "gff3"
	BED      Format = "bed"
)

// FormatOf returns the one of some formats that a file's extension names, or else TSV.
func FormatOf(path string, formats []Format) Format {
	format := Format(strings.TrimPrefix(fileio.Extension(path), "."))
	switch format {
	case "gff":
		format = GFF3
	case "bg", "bdg":
		format = BedGraph
	}
	if slices.Contains(formats, format) {
		return format
	}
	return TSV
}

// AllStates is the value of Options.State that selects none in particular.
const AllStates = -1

// Options say what is written. Each function reads those that apply to it.
type Options struct {
	Threads   int
	Precision int // decimals
	Format    Format
	Region    Region
	State     int // the only one to write, or AllStates, which in BedGraph means the first

	Forward, Backward, Xi bool // further columns of a posterior
	ByPosterior           bool // decode each position alone, not by Viterbi
}

// Region limits rows to those that touch a stretch of one record. The zero value has no limit.
type Region struct {
	Name       string
	Start, End int // 1-based, inclusive
}

const endOfAnyRecord = math.MaxInt32 - 8 // past the longest, with room to add to it

// ParseRegion reads seqid:start-end, or a seqid alone. Numbers may have commas, as browsers write them.
func ParseRegion(text string) (Region, error) {
	colon := strings.LastIndexByte(text, ':')
	places := strings.ReplaceAll(text[colon+1:], ",", "")
	if colon < 0 || strings.Trim(places, "0123456789-.") != "" {
		return Region{text, 1, endOfAnyRecord}, nil
	}
	first, last, _ := strings.Cut(places, "-")
	start, startErr := strconv.Atoi(first)
	end, endErr := strconv.Atoi(last)
	if colon == 0 || startErr != nil || endErr != nil || start < 1 || end < start {
		return Region{}, fmt.Errorf("%q is not seqid:start-end with 1 ≤ start ≤ end", text)
	}
	return Region{text[:colon], min(start, endOfAnyRecord), min(end, endOfAnyRecord)}, nil
}

// bounds returns the first and last position to write.
func (r Region) bounds() (start, end int) {
	if r.Name == "" {
		return 1, endOfAnyRecord
	}
	return r.Start, r.End
}

// only passes on just the region's record, and fails if there is none.
func (r Region) only(next Source) Source {
	if r.Name == "" {
		return next
	}
	found, first := false, ""
	return func() (*observe.Record, error) {
		for {
			record, err := next()
			switch {
			case err == io.EOF && !found:
				return nil, fmt.Errorf("the region's record %q is not in the input, whose first is %.100q", r.Name, first)
			case err != nil:
				return nil, err
			case record.Name == r.Name && r.Start > max(record.Length, 1):
				return nil, fmt.Errorf("the region begins past the end of %s, which has %d positions", r.Name, record.Length)
			case record.Name == r.Name:
				found = true
				return record, nil
			case first == "":
				first = record.Name
			}
		}
	}
}
