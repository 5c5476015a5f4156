package finder

import (
	"genewren/gene/internal/judge"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/organism"
)

// Model holds every table and weight that calling uses.
type Model struct {
	Table     int
	Tables    *orf.GCTables
	Weights   orf.Weights
	Organisms []SharedOrganism
	Trained   bool
	Networks  judge.Networks
}

// A SharedOrganism is one of a blend.
type SharedOrganism struct {
	Share  float32            `json:"share"`
	Tables *organism.Organism `json:"tables"`
}

// Model returns the model that the finder was made from.
func (f *Finder) Model() Model {
	m := Model{Table: f.Code.ID, Tables: f.Tables, Weights: f.Weights, Trained: f.Trained, Networks: f.Networks}
	for _, part := range f.Blend {
		m.Organisms = append(m.Organisms, SharedOrganism{part.Share, part.Organism})
	}
	return m
}

// NewFinder compiles the model.
func (m *Model) NewFinder() *Finder {
	f := &Finder{judge.Judge{Screener: orf.NewScreener(m.Tables, m.Weights, orf.CodeFor(m.Table)), Seeds: organism.NewSeedMotifs(m.Tables), Trained: m.Trained, Networks: m.Networks}}
	for _, o := range m.Organisms {
		f.Blend = append(f.Blend, organism.BlendPart{Scorer: organism.NewScorer(f.Screener, o.Tables), Share: o.Share})
	}
	return f
}
