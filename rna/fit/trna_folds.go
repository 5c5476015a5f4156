package main

import (
	"slices"
	"strings"

	"genewren/rna/internal/sites"
	"genewren/rna/internal/trna"
)

// A foldPlan is the textbook description of a fold. Its marks W, W and X lie on the anticodon.
type foldPlan struct {
	template
	minD, maxD, minV, maxV uint8
	share                  float64 // of all tRNA genes
}

var cloverleafPlan = foldPlan{template{
	[]string{"abcdefgHHijkLMN", "MLkjiOpqrstUVWWXXUtsrqpOV", "NuvwxyYZZ1Y22yxwvugfedcba1"},
	[]string{"NNNNNNNTRGYNNAR", "ANNRYNNNNNNYTNNNRNNNNNNNN", "YNNNNGTTCRANYCNNNNNNNNNNNN"},
}, 3, 10, 0, 24, 1.0 / 8}

// The share of the cloverleaf is that of genes which fit no isotype well; the classes have the rest.
var foldPlans = [trna.Folds]foldPlan{
	trna.Cloverleaf: cloverleafPlan,
	trna.Archaeal:   cloverleafPlan,
	trna.BacterialSec: {template{
		[]string{"abcdefghIIjklmno", "onmlkjpqrstuVVWWXXJutsrqpJ", "vwxyzYZZ1Y22zyxwvhgfedcba1"},
		[]string{"GGNNNNNNNNNNNNNN", "NNNNNNNNNNNNYTTCARANNNNNNN", "NNNNGTTCRANTCNNNNNNNNNNCCN"},
	}, 3, 7, 11, 26, 1.0 / 128},
	trna.ArchaealSec: {template{
		[]string{"abcdefghiJJklmnop", "ponmlkqrstuvVVWWXXKvutsrqK", "wxyzYZZ1Y22zyxwihgfedcba1"},
		[]string{"GNNNNNNNNNNNNNNNN", "NNNNNNNNNNNNYTTCARANNNNNNN", "NNNGTTCRANTCNNNNNNNNNNNCG"},
	}, 3, 7, 11, 24, 1.0 / 256},
	trna.Pyl: {template{
		[]string{"abcdefgHijkl", "lkjiHmnopqrUUWWXXVrqponmV", "uvwxyYZZ1Y22yxwvugfedcba1"},
		[]string{"GGNNNNNNGNNC", "GNNCNNNNNGRCTCTAAAYCNNNNN", "NNNGGTNNRANTCCNNNNNNNNCCG"},
	}, 3, 6, 1, 3, 1.0 / 256},
	// Its linker varies too, so the whole D arm is left to the loop, which scores it as a hairpin.
	trna.BulgedPyl: {template{
		[]string{"abcdefg", "HmnIpqrUUWWXXHrqpIJnmJ", "uvwxyYZZ1Y22yxwvugfedcba1"},
		[]string{"GGNNNNN", "NNNNGGNCTCTANANCCNNNNC", "NNNGGTTCRANNCCNNNNNNNNYCG"},
	}, 11, 14, 1, 3, 1.0 / 256},
}

// shape returns the fold's shape, and the textbook's probabilities at its sites.
func (p *foldPlan) shape() (trna.Shape, []joint) {
	s := trna.Shape{
		Head: uint8(len(p.marks[0])), Middle: uint8(len(p.marks[1])), Tail: uint8(len(p.marks[2])),
		MinD: p.minD, MaxD: p.maxD, MinV: p.minV, MaxV: p.maxV,
	}
	outer := func(site sites.Site) bool { return site.B < trna.Middle || site.B >= trna.Tail }
	list, priors := p.sites(trna.BlockColumns, outer)
	s.Total = uint8(copy(s.Sites[:], list))
	s.Outer = uint8(slices.IndexFunc(list, func(site sites.Site) bool { return !outer(site) }))
	s.Anticodon = uint8(trna.Middle + strings.IndexByte(p.marks[1], 'W'))
	return s, priors
}

// withoutConsensus returns the plan with its pairing alone.
func (p foldPlan) withoutConsensus() *foldPlan {
	p.consensus = nil
	for _, marks := range p.marks {
		p.consensus = append(p.consensus, strings.Repeat("N", len(marks)))
	}
	return &p
}
