package annotation

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// Outcome says how a call and a reference gene agree. The first three share a stop codon.
type Outcome int

const (
	SameStart    Outcome = iota
	MovedStart           // they begin at different start codons
	OpenStart            // one has no start codon in the sequence, so starts cannot be compared
	Missed               // a reference gene with no call
	Extra                // a call with no reference gene
	InPseudogene         // a call that lies mostly in a pseudogene of the reference
	outcomes
)

func (o Outcome) String() string {
	return [...]string{"same_start", "moved_start", "open_start", "missed", "extra", "in_pseudogene"}[o]
}

// Pair is a call, a reference gene, or both.
type Pair struct {
	Outcome         Outcome
	Call, Reference *CDS
	Shift           int // bases by which the call is longer at its 5' end; 0 unless the start moved
}

// either returns the gene that gives the pair its place.
func (p Pair) either() *CDS { return cmp.Or(p.Call, p.Reference) }

// Comparison lists every gene of two annotations once.
type Comparison struct {
	Pairs []Pair // ordered by record, then by position
	// Unshared names the records that have genes in only one of the two.
	Unshared []string
}

// stop identifies a gene whatever its start.
type stop struct {
	seqid    string
	position int
	reverse  bool
}

// Compare pairs the genes that end at the same stop codon. Reference genes that
// differ only in their start count as one, which any of those starts matches.
// It is an error if both have genes but on no record of the same name.
func Compare(calls, reference *Annotation) (*Comparison, error) {
	stopOf := func(g *CDS) stop {
		s := stop{g.Seqid, g.ThreePrime(), g.Reverse}
		if length := cmp.Or(reference.Circles[g.Seqid], calls.Circles[g.Seqid]); length > 0 {
			s.position %= length
		}
		return s
	}
	known, pseudogenes := map[stop][]*CDS{}, map[string]*spanSet{}
	for i := range reference.Genes {
		if g := &reference.Genes[i]; g.Pseudo {
			pseudogenes[g.Seqid] = pseudogenes[g.Seqid].with(g)
		} else {
			known[stopOf(g)] = append(known[stopOf(g)], g)
		}
	}

	c := &Comparison{}
	listed := map[stop]bool{}
	for i := range calls.Genes {
		g := &calls.Genes[i]
		if g.Pseudo || listed[stopOf(g)] {
			continue
		}
		listed[stopOf(g)] = true
		if rivals := known[stopOf(g)]; rivals != nil {
			c.Pairs = append(c.Pairs, pairWithNearest(g, rivals))
		} else if host := pseudogenes[g.Seqid].holding(g); host != nil {
			c.Pairs = append(c.Pairs, Pair{Outcome: InPseudogene, Call: g, Reference: host})
		} else {
			c.Pairs = append(c.Pairs, Pair{Outcome: Extra, Call: g})
		}
	}
	for i := range reference.Genes {
		if g := &reference.Genes[i]; !g.Pseudo && !listed[stopOf(g)] {
			listed[stopOf(g)] = true
			c.Pairs = append(c.Pairs, Pair{Outcome: Missed, Reference: g})
		}
	}

	records, unshared := matchRecords(calls, reference)
	if len(calls.Genes) > 0 && len(reference.Genes) > 0 && len(unshared) == len(records) {
		return nil, fmt.Errorf("no record has the same name in both: the calls are on %q and the reference on %q; use the same FASTA for both",
			calls.Genes[0].Seqid, reference.Genes[0].Seqid)
	}
	c.Unshared = unshared
	slices.SortStableFunc(c.Pairs, func(p, q Pair) int {
		x, y := p.either(), q.either()
		return cmp.Or(records[x.Seqid]-records[y.Seqid], x.Start-y.Start)
	})
	return c, nil
}

func pairWithNearest(call *CDS, rivals []*CDS) Pair {
	shift := func(g *CDS) int { return (call.End - call.Start) - (g.End - g.Start) }
	distance := func(g *CDS) int { return max(shift(g), -shift(g)) }
	p := Pair{Call: call, Reference: slices.MinFunc(rivals, func(x, y *CDS) int { return distance(x) - distance(y) })}
	switch {
	case call.NoStart || p.Reference.NoStart:
		p.Outcome = OpenStart
	case shift(p.Reference) != 0:
		p.Outcome, p.Shift = MovedStart, shift(p.Reference)
	}
	return p
}

// matchRecords ranks the records that have genes, and lists those that have them on one side only.
func matchRecords(calls, reference *Annotation) (rank map[string]int, unshared []string) {
	rank = map[string]int{}
	var names []string
	var sides []int
	for side, a := range []*Annotation{calls, reference} {
		for i := range a.Genes {
			name := a.Genes[i].Seqid
			if _, seen := rank[name]; !seen {
				rank[name] = len(names)
				names, sides = append(names, name), append(sides, 0)
			}
			sides[rank[name]] |= 1 << side
		}
	}
	for i, name := range names {
		if sides[i] != 0b11 {
			unshared = append(unshared, name)
		}
	}
	return rank, unshared
}

// spanSet holds genes of one record in order of Start. Nil is empty.
type spanSet struct {
	genes   []*CDS
	longest int
}

func (s *spanSet) with(g *CDS) *spanSet {
	if s == nil {
		s = &spanSet{}
	}
	s.genes, s.longest = append(s.genes, g), max(s.longest, g.End-g.Start)
	return s
}

// holding returns a member that covers at least half of g on its strand, or nil.
func (s *spanSet) holding(g *CDS) *CDS {
	if s == nil {
		return nil
	}
	first := sort.Search(len(s.genes), func(i int) bool { return s.genes[i].Start >= g.Start-s.longest })
	for _, member := range s.genes[first:] {
		if member.Start > g.End {
			break
		}
		overlap := min(member.End, g.End) - max(member.Start, g.Start) + 1
		if member.Reverse == g.Reverse && 2*overlap > g.End-g.Start {
			return member
		}
	}
	return nil
}
