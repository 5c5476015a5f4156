package report

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"genewren/codon"
	"genewren/feature"
	"genewren/gene"
	"genewren/hmm/modelfile"
)

// examplePlot shows a ring of 1000 bases with a gene that has two starts, and one across the origin.
func examplePlot(t *testing.T, name string) *Plot {
	bases := []byte(strings.Repeat("C", 1000))
	copy(bases[597:], "TAA")
	copy(bases[700:], "TCA")
	p := &Plot{Name: name, Bases: bases, Start: 1, End: 1000, Width: marginLeft + 1000 + marginRight}
	called := feature.Feature{Span: feature.Span{Start: 301, End: 600}, Attributes: feature.Attributes{Probability: 0.8, StartProbability: 0.75}}
	rival := feature.Feature{Span: feature.Span{Start: 361, End: 600}, Attributes: feature.Attributes{Probability: 0.8, StartProbability: 0.25}}
	wrapped := feature.Feature{Span: feature.Span{Start: 901, End: 1110, Reverse: true}, Attributes: feature.Attributes{Probability: 1, StartProbability: 1}}
	err := p.AddGeneModel(gene.Explanation{
		Result:     gene.Result{Table: 11, Genes: []feature.Feature{called, wrapped}},
		Candidates: []feature.Feature{called, rival, wrapped},
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRowsSumTheCandidates(t *testing.T) {
	p := examplePlot(t, "ring")
	const plus1, minus2, minus3 = 0, 4, 5
	for _, c := range []struct {
		row, position int
		want          float64
	}{
		{plus1, 300, 0}, {plus1, 301, 0.6}, {plus1, 361, 0.8}, {plus1, 600, 0.8}, {plus1, 601, 0},
		// The ring is not whole codons long, so the gene changes frame at the origin.
		{minus2, 901, 1}, {minus2, 110, 0}, {minus3, 110, 1}, {minus3, 111, 0},
	} {
		if got := p.rows[c.row].bins[c.position-1]; math.Abs(got-c.want) > 1e-9 {
			t.Errorf("frame %s at %d: %g, want %g", p.rows[c.row].label, c.position, got, c.want)
		}
	}
	if starts := p.rows[plus1].starts; len(starts) != 2 || !starts[0].called || starts[1] != (startMark{361, 0.2, false}) {
		t.Errorf("starts %v", starts)
	}
	if !slices.Equal(p.rows[plus1].stops, []int{599}) || !slices.Equal(p.rows[3].stops, []int{702}) {
		t.Errorf("stops %v and %v", p.rows[plus1].stops, p.rows[3].stops)
	}
}

func TestWideRegionsAreAveraged(t *testing.T) {
	p := &Plot{Start: 1, End: 8, Width: 1}
	row := p.addRow("")
	row.add(4, 20, 1)
	if !slices.Equal(row.bins, []float64{0.25, 1}) {
		t.Errorf("got %v", row.bins)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	const name = `<b>&"x`
	var file bytes.Buffer
	if err := examplePlot(t, name+"\x01\xff").WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(file.Bytes(), &picture); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{name + "\ufffd\ufffd:1–1,000", "−3", "1 · 0.80"} {
		if !slices.Contains(picture.Texts, want) {
			t.Errorf("no %q among %q", want, picture.Texts)
		}
	}
}

func TestPNGShowsTheGenes(t *testing.T) {
	var file bytes.Buffer
	if err := examplePlot(t, "ring").WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	const lowInFirstRow, inCalls = headingHeight + rowHeight - 4, headingHeight + 6*rowPitch + trackGap
	for _, c := range []struct {
		position, y int
		want        color.NRGBA
	}{
		{250, lowInFirstRow, white}, {450, lowInFirstRow, plusTint}, {360, lowInFirstRow, rivalInk},
		{330, inCalls, plusInk}, {750, inCalls, white}, {5, inCalls, minusInk}, {995, inCalls, minusInk},
	} {
		if got := color.NRGBAModel.Convert(picture.At(pngScale*(marginLeft+c.position), pngScale*c.y)); got != c.want {
			t.Errorf("at base %d and height %d: %v, want %v", c.position, c.y, got, c.want)
		}
	}
}

func TestHMMRowsAndRuns(t *testing.T) {
	// Every frame has many stops, except from base 601 to 2400.
	const stops = "TTAGTTAGTTAGCTAACTAACTAA"
	bases := []byte(strings.Repeat(stops, 25) + strings.Repeat("GGC", 600) + strings.Repeat(stops, 25))
	model, err := modelfile.Builtin("sn")
	if err != nil {
		t.Fatal(err)
	}
	code, _ := codon.Table(11)
	p := &Plot{Bases: bases, Start: 301, End: 1500, Width: 1000}
	if err := p.AddHMM(model, 0, code); err != nil {
		t.Fatal(err)
	}
	for _, row := range p.rows {
		if outside, inside := row.bins[0], row.bins[1199]; outside > 0.01 || inside < 0.99 {
			t.Errorf("frame %s: %g among stops and %g away from them", row.label, outside, inside)
		}
	}
	runs := p.tracks[0].arrows
	for _, run := range runs {
		if run.Start < 570 || run.Start > 603 || run.End < 2398 || run.End > 2430 {
			t.Errorf("a run from %d to %d", run.Start, run.End)
		}
	}
	if len(p.rows) != 6 || len(runs) != 6 {
		t.Errorf("%d rows and %d runs", len(p.rows), len(runs))
	}
}
