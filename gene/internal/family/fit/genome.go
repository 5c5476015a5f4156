package main

import (
	"cmp"
	"slices"

	"genewren/feature"
	"genewren/gene/internal/finder"
	"genewren/gene/internal/library"
	"genewren/gene/internal/orf"
	"genewren/internal/dataset"
)

// A genome is one of the data folder, with its annotation made ready for looking up.
type genome struct {
	*dataset.Genome
	genus       int // numbered in order of appearance
	genes       map[stopPlace]*dataset.Row
	pseudogenes [][]feature.Span // by record, ordered by Start
}

func readGenome(e dataset.Entry, genus int) (*genome, error) {
	read, err := e.Read()
	if err != nil {
		return nil, err
	}
	g := &genome{read, genus, map[stopPlace]*dataset.Row{}, make([][]feature.Span, len(read.Records))}
	for i := range g.Rows {
		if row := &g.Rows[i]; isProtein(row) {
			g.genes[g.stopOf(row.Record, spanOf(row))] = row
		} else if row.Kind == "pseudo" {
			g.pseudogenes[row.Record] = append(g.pseudogenes[row.Record], spanOf(row))
		}
	}
	for _, spans := range g.pseudogenes {
		slices.SortFunc(spans, func(a, b feature.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	return g, nil
}

// inPseudogene reports whether half of a call lies in one.
func (g *genome) inPseudogene(record int, call feature.Span) bool {
	for _, p := range g.pseudogenes[record] {
		if p.Start > call.End {
			break
		}
		if 2*(min(p.End, call.End)-max(p.Start, call.Start)+1) >= call.Length() {
			return true
		}
	}
	return false
}

// train lays out the genome's records, and returns the finder that they would get as one assembly.
func (g *genome) train() (*finder.Finder, []*orf.Layout) {
	layouts := make([]*orf.Layout, len(g.Records))
	for i, bases := range g.Records {
		layouts[i] = new(orf.Layout)
		layouts[i].Reset(bases, false, false)
	}
	return finder.NewChooser(library.Builtin(), finder.Settings{Table: g.Table}).Choose(orf.Pick(nil, layouts...)), layouts
}

// allProteins calls the genome without families, and returns what it gives them.
func (g *genome) allProteins() []protein {
	f, layouts := g.train()
	f.Stages = finder.Stages{}
	calls := make([][]feature.Feature, len(layouts))
	for i, l := range layouts {
		calls[i] = f.Call(1, l, finder.Request{MinProbability: leastUnlisted}).Genes
	}
	return g.proteins(calls, f.Code)
}

func (g *genome) bases() (total int) {
	for _, record := range g.Records {
		total += len(record)
	}
	return total
}
