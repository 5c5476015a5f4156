package gene

import (
	"slices"

	"genewren/codon"
)

// A Model holds every table and weight that calling uses. It never changes, and is safe for concurrent use.
type Model struct {
	table     int
	tables    *gcTables
	weights   weights
	organisms []sharedOrganism
	trained   bool
	judges    judges
}

type sharedOrganism struct {
	Share  float32   `json:"share"`
	Tables *organism `json:"tables"`
}

func modelOf(f *finder) *Model {
	m := &Model{table: f.code.id, tables: f.tables, weights: f.weights, trained: f.trained, judges: f.judges}
	for _, part := range f.blend {
		m.organisms = append(m.organisms, sharedOrganism{part.share, part.organism})
	}
	return m
}

func (m *Model) finder() *finder {
	f := &finder{screener: newScreener(m.tables, m.weights, codeFor(m.table)), trained: m.trained, judges: m.judges}
	for _, o := range m.organisms {
		f.blend = append(f.blend, blendPart{f.newScorer(o.Tables), o.Share})
	}
	return f
}

// Table returns the model's NCBI genetic code.
func (m *Model) Table() int { return m.table }

// WithTable returns the model under another genetic code, which codon.Table must know.
func (m *Model) WithTable(table int) *Model {
	other := *m
	other.table = table
	return &other
}

// Profile describes the model, or the nearest of the built-in models that it blends.
func (m *Model) Profile() Profile {
	o := m.organisms[0].Tables
	p := Profile{Table: m.table, MeanLength: float64(o.MeanCodons), StartCodons: map[string]float64{}}
	if m.trained {
		p.TrainingGenes = float64(o.Genes)
	}
	for lane := range o.Mechanisms {
		mechanism := &o.Mechanisms[lane]
		share := 0.0
		for context, part := range o.Contexts {
			share += float64(part * mechanism.Share[context])
		}
		for kind, c := range startCodons {
			p.StartCodons[codon.Name(int(c))] += share * float64(mechanism.StartCodons[kind])
		}
		if lane == 0 {
			continue
		}
		signal := Signal{Name: mechanismSeeds[lane].name, Share: share, Spacers: widen(mechanism.Spacers[:])}
		for _, bases := range mechanism.Motif {
			signal.Bases = append(signal.Bases, [4]float64(widen(bases[:])))
		}
		p.UpstreamSignals = append(p.UpstreamSignals, signal)
	}
	slices.SortStableFunc(p.UpstreamSignals, func(a, b Signal) int { return int(flag(a.Share < b.Share) - flag(a.Share > b.Share)) })
	return p
}

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	return wide
}
