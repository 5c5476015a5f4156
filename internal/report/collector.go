package report

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
	"strings"

	"genewren/annotation"
	"genewren/codon"
	"genewren/feature"
)

// A page lists the longest records that fit these limits, which keep it near
// 3 MB and quick to search. Its totals and charts cover every record.
const (
	maxListedGenes   = 50_000
	maxListedRecords = 10_000
)

const (
	lengthBinWidth  = 60 // bases
	lengthBins      = 51 // the last holds all longer genes
	probabilityBins = 20
	upstreamBases   = 30  // in the logo of what precedes the called starts
	maxDescription  = 200 // bytes
)

// Collector gathers what the page shows, in bounded memory. The zero value is ready.
type Collector struct {
	totals      totals
	listed      shortestFirst
	listedGenes int
}

// totals describes all records. Here and below, the JSON is what page/data.js declares.
type totals struct {
	Records            int                   `json:"records"`
	Bases              int                   `json:"bases"`
	CodingBases        int                   `json:"codingBases"`
	Genes              int                   `json:"genes"`
	PartialGenes       int                   `json:"partialGenes"`
	StartCodons        map[string]int        `json:"startCodons"`
	LengthBinWidth     int                   `json:"lengthBinWidth"`
	CompleteLengths    [lengthBins]int       `json:"completeLengths"`
	PartialLengths     [lengthBins]int       `json:"partialLengths"`
	Probabilities      [probabilityBins]int  `json:"probabilities"`
	StartProbabilities [probabilityBins]int  `json:"startProbabilities"`
	Upstream           [upstreamBases][4]int `json:"upstream"` // counts of A, C, G and T
	ExpectedFalse      float64               `json:"expectedFalse"`
}

type listedRecord struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Length      int    `json:"length"`
	Circular    bool   `json:"circular"`
	// Each gene is number, start, end, strand, partial ends, start codon, and
	// the two probabilities in thousandths. Rows are a third the size of objects.
	Genes [][8]any `json:"genes"`
	order int
}

// Add takes the next record, and keeps no reference to it. Records must come
// in the order of the input, from one goroutine at a time.
func (c *Collector) Add(r *annotation.Record, candidates []feature.Feature) {
	c.totals.add(r)
	if len(r.Genes) == 0 {
		return
	}
	genes := r.Genes[:min(len(r.Genes), maxListedGenes)]
	isFull := func(records, genes int) bool {
		return len(c.listed)+records > maxListedRecords || c.listedGenes+genes > maxListedGenes
	}
	if isFull(1, len(genes)) && len(r.Bases) <= c.listed[0].Length {
		return
	}
	heap.Push(&c.listed, list(r, genes, c.totals.Records))
	c.listedGenes += len(genes)
	for isFull(0, 0) {
		c.listedGenes -= len(heap.Pop(&c.listed).(*listedRecord).Genes)
	}
}

func list(r *annotation.Record, genes []annotation.Gene, order int) *listedRecord {
	listed := &listedRecord{
		Name:        strings.Clone(r.Name),
		Description: strings.Clone(r.Description[:min(len(r.Description), maxDescription)]),
		Length:      len(r.Bases), Circular: r.Circular, order: order,
	}
	for _, g := range genes {
		startCodon := ""
		if !g.NoStart {
			startCodon = string(g.AppendStartCodon(nil, r.Bases))
		}
		listed.Genes = append(listed.Genes, [8]any{
			g.Number, g.Start, g.End, string(g.Strand()), g.PartialEnds(),
			startCodon, math.Round(1000 * g.Probability), math.Round(1000 * g.StartProbability),
		})
	}
	return listed
}

func (t *totals) add(r *annotation.Record) {
	if t.Records == 0 {
		t.StartCodons = map[string]int{}
	}
	t.Records++
	t.Bases += len(r.Bases)
	t.CodingBases += r.CodingBases()
	t.Genes += len(r.Genes)
	bin := func(p float64) int { return min(int(p*probabilityBins), probabilityBins-1) }
	var scratch [upstreamBases]byte
	for _, g := range r.Genes {
		lengths := &t.CompleteLengths
		if g.NoStart || g.NoStop {
			lengths = &t.PartialLengths
			t.PartialGenes++
		}
		lengths[min((g.End-g.Start+1)/lengthBinWidth, lengthBins-1)]++
		t.Probabilities[bin(g.Probability)]++
		t.ExpectedFalse += 1 - g.Probability
		if g.NoStart {
			continue
		}
		t.StartProbabilities[bin(g.StartProbability)]++
		t.StartCodons[string(g.AppendStartCodon(scratch[:0], r.Bases))]++

		before := feature.Span{Start: g.Start - upstreamBases, End: g.Start - 1}
		if g.Reverse {
			before = feature.Span{Start: g.End + 1, End: g.End + upstreamBases, Reverse: true}
		}
		if before.Start >= 1 && before.End <= len(r.Bases) {
			for i, base := range before.AppendBases(scratch[:0], r.Bases) {
				if letter := strings.IndexByte(codon.Letters, base); letter >= 0 {
					t.Upstream[i][letter]++
				}
			}
		}
	}
}

// shortestFirst is a heap whose top is the next record to drop.
type shortestFirst []*listedRecord

func (h shortestFirst) Len() int      { return len(h) }
func (h shortestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h shortestFirst) Less(i, j int) bool {
	return cmp.Or(h[i].Length-h[j].Length, h[j].order-h[i].order) < 0
}
func (h *shortestFirst) Push(r any) { *h = append(*h, r.(*listedRecord)) }
func (h *shortestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = slices.Delete(*h, len(*h)-1, len(*h))
	return last
}
