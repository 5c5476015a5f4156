package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"genewren/annotation"
	"genewren/codon"
	"genewren/feature"
)

// The limits of Plot.Width, in CSS pixels.
const (
	MinWidth = 700
	MaxWidth = 10_000
)

// Marks are left out of a region so wide that they would run together.
const (
	basesAPixelForStops  = 30
	basesAPixelForStarts = 100
)

// leastRival is the probability from which a start that was not called is drawn.
const leastRival = 0.01

// Plot is a picture of one region of a record: rows of probabilities, and under them tracks of arrows.
type Plot struct {
	Name       string // of the record
	Bases      []byte // of the whole record
	Start, End int    // 1-based, inclusive, within the record
	Width      int    // CSS pixels
	Caption    string // what the rows show

	Rows   []*Row
	Tracks []Track
}

// Row is a row of a plot: the probability of one state along one reading frame.
type Row struct {
	plot   *Plot
	Label  string
	minus  bool
	Bins   []float64 // mean probability over equal parts of the region
	stops  []int     // the middle base of each stop codon
	starts []startMark
}

type startMark struct {
	position    int
	probability float64
	called      bool
}

// Arrow is a labelled stretch of the record, such as a gene.
type Arrow struct {
	feature.Span
	Labels []string // the first that fits is drawn
}

// A Track is a line of arrows under the rows.
type Track struct {
	label       string
	Arrows      []Arrow
	isReference bool
}

// AddRow adds a row that is 0 throughout.
func (p *Plot) AddRow(label string) *Row {
	row := &Row{plot: p, Label: label, Bins: make([]float64, min(p.End-p.Start+1, pngScale*p.Width))}
	p.Rows = append(p.Rows, row)
	return row
}

// AddFrame adds a row for a reading frame, with its stop codons if they are few enough to tell apart.
func (p *Plot) AddFrame(frame codon.Frame, code *codon.Code) *Row {
	row := p.AddRow(strings.Replace(frame.String(), "-", "−", 1))
	row.minus = frame.Reverse()
	if p.End-p.Start > basesAPixelForStops*p.Width {
		return row
	}
	for start := p.Start; start+2 <= p.End; start++ {
		triplet := feature.Span{Start: start, End: start + 2, Reverse: row.minus}
		if triplet.Frame(len(p.Bases)) != frame {
			continue
		}
		direction := codon.Frame(+1)
		if row.minus {
			direction = -1
		}
		if code.Translate(nil, p.Bases[start-1:start+2], direction)[0] == codon.Stop {
			row.stops = append(row.stops, start+1)
		}
	}
	return row
}

// Add raises the row by a probability from one base to another, inclusive.
func (r *Row) Add(start, end int, probability float64) {
	p := r.plot
	binsABase := float64(len(r.Bins)) / float64(p.End-p.Start+1)
	from := float64(max(start, p.Start)-p.Start) * binsABase
	to := float64(min(end, p.End)-p.Start+1) * binsABase
	for bin := int(from); bin < len(r.Bins) && float64(bin) < to && from < to; bin++ {
		r.Bins[bin] += probability * (min(to, float64(bin+1)) - max(from, float64(bin)))
	}
}

// AddTrack adds the arrows that touch the region under the rows.
func (p *Plot) AddTrack(label string, arrows []Arrow) {
	t := Track{label: label}
	for _, arrow := range arrows {
		for _, piece := range p.pieces(arrow.Span) {
			t.Arrows = append(t.Arrows, Arrow{piece, arrow.Labels})
		}
	}
	slices.SortStableFunc(t.Arrows, func(a, b Arrow) int { return a.Start - b.Start })
	p.Tracks = append(p.Tracks, t)
}

// AddGenes adds the six frames' probability of coding, the likely starts, and the calls.
func (p *Plot) AddGenes(code *codon.Code, calls, candidates []feature.Feature) {
	rows := map[codon.Frame]*Row{}
	for _, frame := range codon.Frames() {
		rows[frame] = p.AddFrame(frame, code)
	}
	called := map[feature.Span]bool{}
	arrows := make([]Arrow, len(calls))
	for i, g := range calls {
		called[g.Span] = true
		arrows[i] = Arrow{g.Span, []string{fmt.Sprintf("%d · %.2f", i+1, g.Probability), fmt.Sprint(i + 1)}}
	}
	marksStarts := p.End-p.Start <= basesAPixelForStarts*p.Width
	for _, g := range candidates {
		probability := g.Probability * g.StartProbability
		marked := marksStarts && !g.NoStart && (called[g.Span] || probability >= leastRival)
		for _, piece := range p.pieces(g.Span) {
			row := rows[piece.Frame(len(p.Bases))]
			row.Add(piece.Start, piece.End, probability)
			start := piece.Start
			if piece.Reverse {
				start = piece.End
			}
			if marked && start >= p.Start && start <= p.End {
				row.starts = append(row.starts, startMark{start, probability, called[g.Span]})
			}
		}
	}
	p.AddTrack("Calls", arrows)
}

// AddReference adds a track with an annotation's genes, and reports whether any is on this record.
func (p *Plot) AddReference(reference *annotation.Annotation) bool {
	var arrows []Arrow
	for _, g := range reference.Genes {
		if g.Seqid == p.Name {
			name := cmp.Or(g.Name, g.Product, g.ID)
			if g.Pseudo {
				name = "pseudo: " + name
			}
			arrows = append(arrows, Arrow{g.Span, []string{name}})
		}
	}
	p.AddTrack("Reference", arrows)
	p.Tracks[len(p.Tracks)-1].isReference = true
	return arrows != nil
}

// pieces returns s if it touches the region, and s moved back by a whole turn if that does.
func (p *Plot) pieces(s feature.Span) []feature.Span {
	var pieces []feature.Span
	for range 2 {
		if s.Start <= p.End && s.End >= p.Start {
			pieces = append(pieces, s)
		}
		s = s.Shifted(-len(p.Bases))
	}
	return pieces
}
