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
)

// examplePlot shows a ring of 1000 bases with a gene that has two starts, and one across the origin.
func examplePlot(name string) *Plot {
	bases := []byte(strings.Repeat("C", 1000))
	copy(bases[597:], "TAA")
	copy(bases[700:], "TCA")
	p := &Plot{Name: name, Bases: bases, Start: 1, End: 1000, Width: marginLeft + 1000 + marginRight}
	called := feature.Feature{Span: feature.Span{Start: 301, End: 600}, Attributes: feature.Attributes{Probability: 0.8, StartProbability: 0.75}}
	rival := feature.Feature{Span: feature.Span{Start: 361, End: 600}, Attributes: feature.Attributes{Probability: 0.8, StartProbability: 0.25}}
	wrapped := feature.Feature{Span: feature.Span{Start: 901, End: 1110, Reverse: true}, Attributes: feature.Attributes{Probability: 1, StartProbability: 1}}
	code, _ := codon.Table(11)
	p.AddGenes(code, []feature.Feature{called, wrapped}, []feature.Feature{called, rival, wrapped})
	return p
}

func TestRowsSumTheCandidates(t *testing.T) {
	p := examplePlot("ring")
	const plus1, minus2, minus3 = 0, 4, 5
	for _, c := range []struct {
		row, position int
		want          float64
	}{
		{plus1, 300, 0}, {plus1, 301, 0.6}, {plus1, 361, 0.8}, {plus1, 600, 0.8}, {plus1, 601, 0},
		// The ring is not whole codons long, so the gene changes frame at the origin.
		{minus2, 901, 1}, {minus2, 110, 0}, {minus3, 110, 1}, {minus3, 111, 0},
	} {
		if got := p.Rows[c.row].Bins[c.position-1]; math.Abs(got-c.want) > 1e-9 {
			t.Errorf("frame %s at %d: %g, want %g", p.Rows[c.row].Label, c.position, got, c.want)
		}
	}
	if starts := p.Rows[plus1].starts; len(starts) != 2 || !starts[0].called || starts[1] != (startMark{361, 0.2, false}) {
		t.Errorf("starts %v", starts)
	}
	if !slices.Equal(p.Rows[plus1].stops, []int{599}) || !slices.Equal(p.Rows[3].stops, []int{702}) {
		t.Errorf("stops %v and %v", p.Rows[plus1].stops, p.Rows[3].stops)
	}
}

func TestWideRegionsAreAveraged(t *testing.T) {
	p := &Plot{Start: 1, End: 8, Width: 1}
	row := p.AddRow("")
	row.Add(4, 20, 1)
	if !slices.Equal(row.Bins, []float64{0.25, 1}) {
		t.Errorf("got %v", row.Bins)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	const name = `<b>&"x`
	var file bytes.Buffer
	if err := examplePlot(name + "\x01\xff").WriteSVG(&file); err != nil {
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
	if err := examplePlot("ring").WritePNG(&file); err != nil {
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
