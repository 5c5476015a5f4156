package gene

import (
	"io"
	"math"
	"slices"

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
	for _, n := range []*network.Network{lib.untrained.start, lib.untrained.gene, lib.trained.start, lib.trained.gene} {
		for i := range n.Weights {
			for j, weight := range n.Weights[i] {
				n.Weights[i][j] = float32(math.Round(float64(weight)*1e3) / 1e3) // halves a saved model
			}
		}
	}
	return tables, lib.write(w)
}

func (lib *library) fitJudges(c crew, trained []selfTrained) {
	gather := func(teach func(i int, st *selfTrained) lessons, annotatedOnly bool, more ...lessons) lessons {
		parts := make([]lessons, len(trained))
		c.each(len(trained), func(_ crew, i int) {
			if !annotatedOnly || len(trained[i].Annotation) > 0 {
				parts[i] = teach(i, &trained[i])
			}
		})
		return joinLessons(slices.Concat(parts, more)...)
	}
	noise := lib.noiseLessons()
	primed := randomJudges().learn(c, gather(lib.primer, false, noise), network.Schedule{Epochs: 3, Rate: 3e-3, Decay: 0.3, DenseDecay: 0.01}, network.Schedule{Epochs: 4, Rate: 4e-3, Decay: 0.05, DenseDecay: 0.01})
	lib.untrained = primed.learn(c, gather(lib.fragmentLessons, true, noise), network.Schedule{}, network.Schedule{Epochs: 2, Rate: 1e-3, DenseDecay: 0.3, Frozen: true})
	lib.trained = primed.learn(c, gather(lib.assemblyLessons, true), network.Schedule{}, network.Schedule{Epochs: 4, Rate: 2e-3, DenseDecay: 0.3, Frozen: true})
}

// A Genome is training material for Fit.
type Genome struct {
	Name    string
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
}

// FeatureKind says how far a Feature can be trusted.
type FeatureKind int

// Calls that lie in a Pseudogene teach nothing. A VerifiedStart is known from
// protein sequencing, and may repeat a ProteinGene.
const (
	ProteinGene FeatureKind = iota
	Pseudogene
	VerifiedStart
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
