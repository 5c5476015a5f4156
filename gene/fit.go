package gene

import (
	"io"
	"math"

	"genewren/gene/internal/network"
)

// Fit makes the built-in library from genomes, at least one of them annotated,
// and writes it in the form that is embedded. It returns each genome's genetic code.
// The bytes depend on the genomes and their order, and not on threads.
func Fit(w io.Writer, genomes []*Genome, threads int) (tables []int, err error) {
	c := newCrew(threads)
	lib := &library{tables: recountTables(c, selfTrainAll(c, genomes, annotatedTables(c, genomes)))}
	trained := selfTrainAll(c, genomes, lib.tables)
	for _, st := range trained {
		lib.panel, tables = append(lib.panel, *st.organism), append(tables, st.table)
	}
	lib.signatures = signaturesOf(lib.panel)
	lib.fitJudges(c, trained)
	for _, n := range []*network.Network{lib.untrained.start, lib.untrained.gene, lib.trained.gene} {
		for i := range n.Weights {
			for j, weight := range n.Weights[i] {
				n.Weights[i][j] = float32(math.Round(float64(weight)*1e3) / 1e3) // halves a saved model
			}
		}
	}
	return tables, lib.write(w)
}

// A Genome is training material for Fit.
type Genome struct {
	Records [][]byte
	Table   int // 0 if unknown
	// Annotation is empty for most; those genomes teach through their own self-trained calls.
	Annotation []Feature
}

// A Feature is an annotated gene of a Genome.
type Feature struct {
	Span
	Record int
	Kind   FeatureKind
	Named  bool // its product is known, so it is surely a gene
}

// FeatureKind says what a Feature is.
type FeatureKind int

// Calls that lie in a Pseudogene teach nothing.
const (
	ProteinGene FeatureKind = iota
	Pseudogene
	RNAGene
)

// bases returns the length of the genome.
func (g *Genome) bases() (total int) {
	for _, record := range g.Records {
		total += len(record)
	}
	return total
}

func (g *Genome) sequences() []Sequence {
	sequences := make([]Sequence, len(g.Records))
	for i, bases := range g.Records {
		sequences[i].Bases = bases
	}
	return sequences
}
