package gene

import (
	"slices"

	"genewren/feature"
)

// A finder is a model made ready to call genes.
type finder struct {
	*screener
	blend   blend
	trained bool // the blend was learned from the input
	judges  judges
}

// find sets the probabilities in a screened stretch, and returns its log-odds against "no genes".
func (f *finder) find(c crew, s *stretch, floor float32) (forward, backward float64) {
	forward, backward = f.judgeEach(c, s, floor)
	s.capShadows()
	return forward, backward
}

// judgeEach is find with every orf judged apart, which is how the judges are taught.
func (f *finder) judgeEach(c crew, s *stretch, floor float32) (forward, backward float64) {
	forward, backward = f.parse(c, s)
	m := f.newMeasurer(s, c[0].judging.likely)
	c[0].judging.likely = m.likely
	c.ranges(len(s.orfs), orfsPerJob, func(w *workspace, from, to int) { m.judge(&w.judging, from, to, floor) })
	return forward, backward
}

const orfsPerJob = 512

// parse weighs the candidates of a screened stretch and runs the lattice over them.
func (f *finder) parse(c crew, s *stretch) (forward, backward float64) {
	c.ranges(len(s.orfs), orfsPerJob, func(_ *workspace, from, to int) {
		f.blend.scoreCoding(s, s.orfs[from:to])
		f.blend.weigh(s, s.orfs[from:to], f.screener)
	})
	return c.infer(s, &f.blend[0].gaps, nil)
}

// call returns the genes of a record, screening what is not yet screened for this finder.
func (f *finder) call(c crew, l *layout, minProbability float64) Result {
	c.each(len(l.stretches), func(c crew, i int) {
		f.screen(c, &l.stretches[i])
		f.find(c, &l.stretches[i], float32(minProbability)*0.99)
	})
	return Result{Table: f.code.id, Genes: l.genes(minProbability)}
}

// genes lists each orf that reaches minProbability, at its most probable start.
func (l *layout) genes(minProbability float64) []Gene {
	var genes []Gene
	for i := range l.stretches {
		s := &l.stretches[i]
		for j := range s.orfs {
			o := &s.orfs[j]
			if o.probability == 0 || float64(o.probability) < minProbability {
				continue
			}
			starts := s.startsOf(o)
			best := &starts[0]
			for k := range starts {
				if starts[k].probability > best.probability {
					best = &starts[k]
				}
			}
			genes = l.appendGene(genes, s, o, best)
		}
	}
	sortGenes(genes)
	return genes
}

func (l *layout) appendGene(genes []Gene, s *stretch, o *orf, st *start) []Gene {
	span, fits := l.span(s, o, st)
	if !fits || !l.owns(s, o) {
		return genes
	}
	return append(genes, Gene{
		Span: span, Attributes: feature.Attributes{
			Probability: float64(o.probability), StartProbability: float64(st.probability),
			Evidence: feature.Evidence{Total: st.weight, Coding: st.coding, StartCodon: st.startCodon, Upstream: st.upstream},
		},
	})
}

func sortGenes(genes []Gene) {
	slices.SortFunc(genes, func(a, b Gene) int { return compareSpans(a.Span, b.Span) })
}

// explain is call with everything that was weighed.
func (f *finder) explain(c crew, l *layout, minProbability float64) Explanation {
	e := Explanation{Result: Result{Table: f.code.id}}
	for i := range l.stretches {
		s := &l.stretches[i]
		f.screen(c, s)
		forward, backward := f.find(c, s, 0)
		parse, viterbi := c[0].lattice.Viterbi(&f.blend[0].gaps)
		e.Forward, e.Backward, e.Viterbi = e.Forward+forward, e.Backward+backward, e.Viterbi+viterbi
		slices.Sort(parse)
		for j := range s.orfs {
			o := &s.orfs[j]
			for k := o.first; k < o.last; k++ {
				if o.probability > 0 && s.starts[k].probability > 0 {
					e.Candidates = l.appendGene(e.Candidates, s, o, &s.starts[k])
				}
				if _, onPath := slices.BinarySearch(parse, int(k)); onPath {
					for _, g := range l.appendGene(nil, s, o, &s.starts[k]) {
						e.BestParse = append(e.BestParse, g.Span)
					}
				}
			}
		}
	}
	sortGenes(e.Candidates)
	slices.SortFunc(e.BestParse, compareSpans)
	e.Genes = l.genes(minProbability)
	return e
}
