package gene

import (
	"math/rand/v2"
	"slices"

	"genewren/gene/internal/network"
)

// lessons holds examples for both judges.
type lessons struct {
	starts, genes []network.Example
}

func joinLessons(parts ...lessons) (all lessons) {
	for _, part := range parts {
		all.starts, all.genes = append(all.starts, part.starts...), append(all.genes, part.genes...)
	}
	return all
}

// A piece is a part of a genome, presented as a record.
type piece struct {
	record, from, to int
}

// cut covers a genome with pieces whose lengths are log-uniform between two bounds.
func (g *Genome) cut(rng *rand.Rand, shortest, longest float32) (pieces []piece) {
	for record, bases := range g.Records {
		for from := 0; from < len(bases); {
			to := min(len(bases), from+int(shortest*exp(rng.Float32()*ln(longest/shortest))))
			pieces = append(pieces, piece{record, from, to})
			from = to
		}
	}
	return pieces
}

// draw returns pieces in random order, up to a number of bases.
func draw(rng *rand.Rand, pieces []piece, bases int) []piece {
	rng.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	for i, p := range pieces {
		if bases -= p.to - p.from; bases <= 0 {
			return pieces[:i+1]
		}
	}
	return pieces
}

// A tutor runs pieces through the gene finder, as far as the judges, and records what they would see.
type tutor struct {
	lessons
	chooser      *chooser
	truth        *truth
	weight       float32
	favoursNamed bool // a gene that is known to be real counts for more than a hypothetical one
	rng          *rand.Rand
}

// teachEach presents each piece alone.
func (t *tutor) teachEach(pieces []piece) {
	caller := Caller{chooser: t.chooser}
	for _, p := range pieces {
		t.teach(caller.prepare(t.sequence(p)), &caller.layout, p)
	}
}

// teachTogether presents the pieces as one assembly.
func (t *tutor) teachTogether(pieces []piece) {
	records := make([]Sequence, len(pieces))
	for i, p := range pieces {
		records[i] = t.sequence(p)
	}
	a := t.chooser.assemble(records)
	f := t.chooser.choose(a.sample)
	for i, p := range pieces {
		t.teach(f, &a.layouts[i], p)
	}
}

func (t *tutor) sequence(p piece) Sequence {
	return Sequence{Bases: t.truth.Records[p.record][p.from:p.to]}
}

func (t *tutor) teach(f *finder, l *layout, p piece) {
	c := t.chooser.crew
	for i := range l.stretches {
		s := &l.stretches[i]
		f.screen(c, s)
		f.parse(c, s)
		m := f.newMeasurer(s, nil)
		m.visit(0, len(s.orfs), func(o *orf, around *surroundings, overlapped int32) {
			span, _ := l.span(s, o, &s.starts[o.best])
			span.Start, span.End = span.Start+p.from, span.End+p.from
			call := Feature{Span: span, Record: p.record}
			t.teachGene(&m, o, around, overlapped, call)
			if t.truth.teachesStarts {
				t.teachStart(&m, o, around, call)
			}
		})
	}
}

func (t *tutor) teachGene(m *measurer, o *orf, around *surroundings, overlapped int32, call Feature) {
	var probability float32
	weight := t.weight * t.truth.weight
	if known, added := t.truth.follow(call); known != nil {
		if t.favoursNamed {
			weight *= known.weight
		}
		for _, st := range known.starts {
			probability += known.probability * st.probability * flag(st.length > added)
		}
	}
	if probability == 0 && t.truth.inPseudogene(call) {
		return
	}
	// Most orfs are plain cases. A few of those, weighted up, stand for the rest.
	if o.logOdds > 15 && probability > 0.99 && call.Length() > 600 || o.logOdds < -6 && probability < 0.01 {
		if t.rng.IntN(plainCaseOdds) != 0 {
			return
		}
		weight *= float32(plainCaseOdds)
	}
	input := m.measureGene(new(judged), o, around, overlapped)
	input.Triplets = slices.Clone(input.Triplets)
	t.genes = append(t.genes, network.Example{Options: []network.Option{{Input: input, Truth: probability}}, Weight: weight})
}

func (t *tutor) teachStart(m *measurer, o *orf, around *surroundings, call Feature) {
	known, added := t.truth.follow(call)
	rivals := t.chooser.crew[0].judging.rivalsOf(m.s, o)
	if known == nil || known.probability < 0.5 || len(rivals) < 2 {
		return
	}
	example := network.Example{Weight: t.weight}
	var labelled float32
	for i, st := range rivals {
		option := network.Option{Input: m.measureStart(new(judged), o, rivals, i, around), Offset: ln(st.share)}
		length := int(o.end()-st.at) + added
		for _, answer := range known.starts {
			option.Truth += answer.probability * flag(answer.length == length && !st.open || answer.length > length && st.open)
		}
		labelled += option.Truth
		example.Options = append(example.Options, option)
	}
	if labelled > 0.5 {
		t.starts = append(t.starts, example)
	}
}

// noise returns a genome without genes, whose records differ in GC content.
func noise(rng *rand.Rand, records, length int) *truth {
	g := &Genome{Records: make([][]byte, records)}
	for i := range g.Records {
		gc := 0.22 + 0.54*(float32(i)+0.5)/float32(records)
		for range length {
			g.Records[i] = append(g.Records[i], [2]string{"AT", "GC"}[int(flag(rng.Float32() < gc))][rng.IntN(2)])
		}
	}
	return (&selfTrained{Genome: g, table: standardTable}).newTruth()
}
