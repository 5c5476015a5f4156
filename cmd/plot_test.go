package cmd

import (
	"slices"
	"strings"
	"testing"

	"genewren/codon"
	"genewren/hmm/modelfile"
	"genewren/internal/report"
)

func TestPlotHMMRowsAndRuns(t *testing.T) {
	// Every frame has many stops, except from base 601 to 2400.
	const stops = "TTAGTTAGTTAGCTAACTAACTAA"
	bases := []byte(strings.Repeat(stops, 25) + strings.Repeat("GGC", 600) + strings.Repeat(stops, 25))
	model, err := modelfile.Builtin("sn")
	if err != nil {
		t.Fatal(err)
	}
	code, _ := codon.Table(11)
	p := &report.Plot{Bases: bases, Start: 301, End: 1500, Width: 1000}
	if err := plotHMM(p, model, 0, code); err != nil {
		t.Fatal(err)
	}
	for _, row := range p.Rows {
		if outside, inside := row.Bins[0], row.Bins[1199]; outside > 0.01 || inside < 0.99 {
			t.Errorf("frame %s: %g among stops and %g away from them", row.Label, outside, inside)
		}
	}
	runs := p.Tracks[0].Arrows
	misplaced := func(a report.Arrow) bool { return a.Start < 570 || a.Start > 603 || a.End < 2398 || a.End > 2430 }
	if len(p.Rows) != 6 || len(runs) != 6 || slices.ContainsFunc(runs, misplaced) {
		t.Errorf("%d rows, and the runs %v", len(p.Rows), runs)
	}
}
