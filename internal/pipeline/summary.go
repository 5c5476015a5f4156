package pipeline

import (
	"bytes"
	"encoding/json"
	"io"
	"math"

	"genewren/annotation"
)

// Totals count what a run wrote. They are integers, so that their sums do not
// depend on how the work was shared out.
type Totals struct {
	Records, Bases      int
	Genes, PartialGenes int
	GeneBases           int // summed over genes
	CodingBases         int // in at least one gene
	strong, known       int // G and C; A, C, G and T
	tables              [maxTable + 1]int
}

const maxTable = 33 // NCBI's highest

func (t *Totals) add(r *annotation.Record) {
	t.Records++
	if len(r.Bases) == 0 {
		return
	}
	count := func(base string) int { return bytes.Count(r.Bases, []byte(base)) }
	strong := count("G") + count("C")
	t.strong += strong
	t.known += strong + count("A") + count("T")
	t.Bases += len(r.Bases)
	t.tables[r.Table]++
	t.Genes += len(r.Genes)
	t.CodingBases += r.CodingBases()
	for i := range r.Genes {
		g := &r.Genes[i]
		t.GeneBases += g.End - g.Start + 1
		if g.NoStart || g.NoStop {
			t.PartialGenes++
		}
	}
}

func (t *Totals) merge(other *Totals) {
	t.Records += other.Records
	t.Bases += other.Bases
	t.Genes += other.Genes
	t.PartialGenes += other.PartialGenes
	t.GeneBases += other.GeneBases
	t.CodingBases += other.CodingBases
	t.strong += other.strong
	t.known += other.known
	for table, records := range other.tables {
		t.tables[table] += records
	}
}

// Summary is a run's figures as they are saved. It holds no times and no
// thread count, so that equal runs give equal files.
type Summary struct {
	Request
	Mode           Mode             `json:"mode"`
	Reason         string           `json:"mode_reason"`
	Trained        bool             `json:"trained"` // one model, on this input
	Table          int              `json:"table"`   // of the most records; 0 if none has bases
	Tables         map[int]int      `json:"records_by_table"`
	Records        int              `json:"records"`
	Bases          int              `json:"bases"`
	GC             float64          `json:"gc"`
	Genes          int              `json:"genes"`
	PartialGenes   int              `json:"partial_genes"`
	MeanGeneLength float64          `json:"mean_gene_length"`
	CodingDensity  float64          `json:"coding_density"`
	Files          map[string]int64 `json:"files,omitempty"` // of a sample: each one's name and bytes
}

// Request is what was asked of a run. Runs with equal requests write the same.
type Request struct {
	Version     string   `json:"version"`
	Sample      string   `json:"sample"`
	Input       string   `json:"input"`
	InputBytes  int64    `json:"input_bytes,omitempty"` // on disk; 0 for a stream
	Settings    Settings `json:"settings"`
	ModelSHA256 string   `json:"model_sha256,omitempty"`
	Prefix      string   `json:"prefix,omitempty"`
	LocusTag    string   `json:"locus_tag,omitempty"`
	WithFASTA   bool     `json:"with_fasta"`
	Precision   int      `json:"precision"`
}

// Summarize describes a run that has been written.
func (r *Run) Summarize(request Request, t Totals) *Summary {
	s := &Summary{
		Request: request, Mode: r.Mode, Reason: r.Reason, Tables: map[int]int{},
		Trained: r.Model != nil && r.settings.Model == nil && r.Model.Profile().TrainingGenes > 0,
		Records: t.Records, Bases: t.Bases, GC: ratio(t.strong, t.known),
		Genes: t.Genes, PartialGenes: t.PartialGenes,
		MeanGeneLength: ratio(t.GeneBases, t.Genes), CodingDensity: ratio(t.CodingBases, t.Bases),
	}
	for table, records := range t.tables {
		if records > 0 {
			s.Tables[table] = records
		}
		if records > t.tables[s.Table] {
			s.Table = table
		}
	}
	return s
}

// ratio rounds to six decimals, and is 0 when there is nothing to count.
func ratio(part, whole int) float64 {
	return math.Round(1e6*float64(part)/float64(max(whole, 1))) / 1e6
}

// Write writes the summary as JSON.
func (s *Summary) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}
