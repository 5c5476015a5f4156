package finder

import (
	"genewren/gene/internal/judge"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/organism"
)

// Model holds every table and weight that calling uses.
type Model struct {
	Table            int
	TableProbability float32
	Tables           *orf.GCTables
	Rules            *orf.Rules
	Stages           Stages
	Organisms        []SharedOrganism
	Trained          bool
	// Selenocysteine and Pyrrolysine say that the training input has the tRNA.
	Selenocysteine, Pyrrolysine bool
	Networks                    judge.Networks
}

// Stages says which of the stages around the lattice may change a model's protein genes.
type Stages = struct {
	OwnCodes bool // a record under another genetic code is judged alone
	RNA      bool // RNA genes and CRISPR arrays compete with proteins
	Families bool // known protein families count as evidence
	Repair   bool // noisy sequence is read through its errors
}

var allStages = Stages{true, true, true, true}

// A SharedOrganism is one of a blend.
type SharedOrganism struct {
	Share  float32
	Tables *organism.Organism
}

// Model returns the model that the finder was made from.
func (f *Finder) Model() Model {
	m := Model{Table: f.Code.ID, Tables: f.Tables, Rules: f.Rules, TableProbability: f.TableProbability, Stages: f.Stages, Trained: f.Trained, Networks: f.Networks}
	for _, part := range f.Blend {
		m.Organisms = append(m.Organisms, SharedOrganism{part.Share, part.Organism})
	}
	return m
}

// NewFinder compiles the model.
func (m *Model) NewFinder() *Finder {
	f := &Finder{Stages: m.Stages, TableProbability: m.TableProbability, Judge: judge.Judge{
		Screener: orf.NewScreener(m.Tables, m.Rules, m.Table), Seeds: organism.NewSeedMotifs(m.Tables, m.Rules), Trained: m.Trained, Networks: m.Networks,
	}}
	for _, o := range m.Organisms {
		f.Blend = append(f.Blend, organism.BlendPart{Scorer: organism.NewScorer(f.Screener, o.Tables), Share: o.Share})
	}
	return f
}
