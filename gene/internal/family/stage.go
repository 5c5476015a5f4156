package family

import (
	"cmp"
	"slices"

	"genewren/gene/internal/judge"
	"genewren/gene/internal/network"
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// Recodings says how a gene may depart from a plain open reading frame.
type Recodings struct {
	Slippage                    bool
	Selenocysteine, Pyrrolysine bool // the input has their tRNA
}

// A Stage follows the judge, and corrects its probabilities by the families.
type Stage struct {
	*Library
	Judge *judge.Judge
	Recodings
	// Witness, if set, is shown the networks' inputs in place of the networks, and nothing is corrected.
	Witness Witness
}

// A Witness collects examples for fitting. What it is shown is valid during the call.
type Witness interface {
	Gene(o *orf.ORF, st *orf.Start, short bool, option network.Option)
	Starts(o *orf.ORF, rivals []orf.Start, options []network.Option)
}

// A candidate is an orf to look up. Its First, Last and Best count in its job's starts.
type candidate struct {
	orf.ORF
	index       int  // among the stretch's orfs; -1 for a short one from outside the lattice
	uncertain   bool // whether it is a gene
	hasRare     bool // one of its starts
	left, right int32
	bits        float32
	measures    [geneMeasures]float32
}

// A likelyGene is an orf above a half, at its most probable start, on the coordinates of strand 0.
type likelyGene struct {
	orf, left, right int32
	strand           uint8
}

// verdicts are what the judge made of a stretch. Jobs read these, and not each other's orfs.
type verdicts struct {
	s      *orf.Stretch
	likely []likelyGene
	judged []bool // by orf: its probability reaches leastUncertain
}

// additions are orfs for Stretch.Put.
type additions struct {
	orfs   []orf.ORF
	starts []orf.Start
}

func (a *additions) add(o orf.ORF, starts []orf.Start) {
	shift := int32(len(a.starts)) - o.First
	a.starts = append(a.starts, starts[o.First:o.Last]...)
	o.First, o.Last, o.Best = o.First+shift, o.Last+shift, o.Best+shift
	a.orfs = append(a.orfs, o)
}

// A job corrects a range of the orfs of a stretch.
type job struct {
	Stage
	*verdicts
	added    *additions
	searcher Searcher

	candidates []candidate
	starts     []orf.Start
	frames     []orf.Frame
	residues   []uint8
	options    []network.Option
	measures   []float32
	picks      []uint16
}

type stretchBuffers struct {
	verdicts
	added []additions // by job
}

var (
	idleJobs      parallel.Pool[job]
	idleStretches parallel.Pool[stretchBuffers]
)

// Correct takes a stretch whose starts are judged from a probability of judge.LeastCalled. It changes
// probabilities, and adds short genes, rare starts and genes that are not plain open reading frames.
func (stage Stage) Correct(t parallel.Threads, s *orf.Stretch) {
	b := idleStretches.Get()
	defer idleStretches.Put(b)
	b.record(s)
	b.added = num.Resize(b.added, max(1, (len(s.ORFs)+orf.ORFsPerJob-1)/orf.ORFsPerJob))
	if len(b.added) == 1 {
		stage.run(&b.verdicts, &b.added[0], 0, len(s.ORFs)) // a read is spared the closure
	} else {
		t.Ranges(len(s.ORFs), orf.ORFsPerJob, func(from, to int) { stage.run(&b.verdicts, &b.added[from/orf.ORFsPerJob], from, to) })
	}
	all := &b.added[0]
	for _, other := range b.added[1:] {
		for _, o := range other.orfs {
			all.add(o, other.starts)
		}
	}
	if len(all.orfs) > 0 {
		putAdded(s, all)
	}
	b.s = nil
}

// putAdded lets a recoded gene take the place of its pieces.
func putAdded(s *orf.Stretch, all *additions) {
	recoded := slices.DeleteFunc(slices.Clone(all.orfs), func(o orf.ORF) bool { return o.Recoding.FromEnd == 0 })
	s.Put(slices.DeleteFunc(all.orfs, func(o orf.ORF) bool { return o.Recoding.FromEnd > 0 }), all.starts)
	for _, o := range recoded {
		if i, found := s.Find(o.Strand, o.End()-o.Recoding.FromEnd); found {
			s.ORFs[i].Probability = 0
		}
	}
	s.Put(recoded, all.starts)
}

func (j *job) startsOf(o *orf.ORF) []orf.Start { return j.starts[o.First:o.Last] }

func mostProbable(starts []orf.Start) (best int32) {
	for i := range starts {
		if starts[i].Probability > starts[best].Probability {
			best = int32(i)
		}
	}
	return best
}

func (v *verdicts) record(s *orf.Stretch) {
	v.s, v.likely, v.judged = s, v.likely[:0], num.Resize(v.judged, len(s.ORFs))
	for i := range s.ORFs {
		o := &s.ORFs[i]
		if v.judged[i] = o.Probability >= leastUncertain; o.Probability > 0.5 {
			left, right := s.Place(o, s.Starts[o.First+mostProbable(s.StartsOf(o))].At)
			v.likely = append(v.likely, likelyGene{int32(i), left, right, o.Strand})
		}
	}
}

func (stage Stage) run(v *verdicts, added *additions, from, to int) {
	j := idleJobs.Get()
	defer idleJobs.Put(j)
	j.Stage, j.verdicts, j.added = stage, v, added
	j.searcher.Use(stage.Library)
	j.candidates, j.starts, added.orfs, added.starts = j.candidates[:0], j.starts[:0], added.orfs[:0], added.starts[:0]
	for i := from; i < to; i++ {
		if v.judged[i] {
			j.consider(i)
			j.findRecoded(&v.s.ORFs[i])
		}
	}
	lattice := len(j.candidates)
	j.findShort(from, to)
	for i := range j.candidates {
		j.lookUp(&j.candidates[i])
	}
	for i := range j.candidates {
		if c := &j.candidates[i]; c.uncertain {
			j.measureRivals(c, j.candidates[min(lattice, max(0, i-rivalReach)):min(lattice, i+rivalReach+1)])
		}
	}
	for i := range j.candidates {
		j.correctGene(&j.candidates[i])
	}
}

// appendRivals copies the starts of an orf that have a chance.
func (j *job) appendRivals(o *orf.ORF) {
	for _, st := range j.s.StartsOf(o) {
		if o.Probability < judge.LeastCalled {
			st.Probability = st.Share * num.Indicator(st.Share > j.Judge.Pruning.RivalShare)
		}
		if st.Probability > 0 {
			j.starts = append(j.starts, st)
		}
	}
}

// consider makes a candidate of an orf of the lattice, if its gene or its start is in doubt.
func (j *job) consider(index int) {
	o := &j.s.ORFs[index]
	first := int32(len(j.starts))
	uncertain, best := o.Probability <= mostUncertain, &j.s.Starts[o.First+mostProbable(j.s.StartsOf(o))]
	hasRare := o.Probability > 0.5 && !best.Open && j.appendRareStarts(o, best)
	if !uncertain && !hasRare && best.Probability > sureStart {
		return
	}
	j.appendRivals(o)
	if hasRare {
		slices.SortStableFunc(j.starts[first:], func(a, b orf.Start) int { return cmp.Compare(b.At, a.At) })
	}
	j.candidates = append(j.candidates, candidate{ORF: *o, index: index, uncertain: uncertain, hasRare: hasRare})
	c := &j.candidates[len(j.candidates)-1]
	c.First, c.Last = first, int32(len(j.starts))
	c.Best = first + mostProbable(j.starts[first:])
}

// lookUp searches the library with a candidate, measures the hit, and corrects the starts by it.
func (j *job) lookUp(c *candidate) {
	starts, strand := j.startsOf(&c.ORF), &j.s.Strands[c.Strand]
	best := &j.starts[c.Best]
	c.left, c.right = j.s.Place(&c.ORF, best.At)
	from, last := best.At, best.At
	for i := range starts {
		if starts[i].Probability >= leastRival || j.isRare(c, &starts[i]) {
			from, last = min(from, starts[i].At), max(last, starts[i].At)
		}
	}
	read, seeded := startResidues, startSeedResidues
	if c.uncertain {
		read, seeded = geneResidues, geneSeedResidues
	}
	j.residues = translate(j.residues[:0], j.Judge.Code, strand, from, min(c.Stop, max(last+3*startResidues, best.At+3*read)))
	at := int(best.At-from) / 3
	if !best.Open {
		j.residues[at] = Methionine
	}
	query := Query{j.residues, at, min(len(j.residues), at+int(seeded)), anyLength}
	if !c.Open && !best.Open {
		query.Longest = int(c.Stop-from)/2 + lengthStep
	}
	hit := j.searcher.Search(query)
	c.bits = hit.Bits
	if c.uncertain {
		j.measureGene(c, &hit, from)
	}
	if hit.Bits >= leastStartBits && len(starts) > 1 {
		j.correctStarts(c, &hit, from)
	} else if c.hasRare {
		c.hasRare = false
		c.Last = c.First + int32(len(slices.DeleteFunc(starts, func(st orf.Start) bool { return j.isRare(c, &st) })))
	}
	c.Best = c.First + mostProbable(j.startsOf(&c.ORF))
}

// correctGene gives a candidate its probability, and hands it and its starts back to the stretch.
func (j *job) correctGene(c *candidate) {
	short := c.index < 0
	if c.uncertain {
		option, net := network.Option{Input: network.Input{Measures: c.measures[:]}, Offset: logit(c.Probability)}, j.Gene
		if short {
			option.Offset, net = shortLogOdds, j.Short
		}
		if j.Witness != nil {
			j.Witness.Gene(&c.ORF, &j.starts[c.Best], short, option)
			return
		}
		c.Probability = num.Sigmoid(option.Offset + net.Score(&option.Input))
	}
	switch {
	case j.Witness != nil, short && c.Probability < leastShort:
	case short || c.hasRare:
		j.added.add(c.ORF, j.starts)
	default:
		o, corrected := &j.s.ORFs[c.index], j.startsOf(&c.ORF)
		o.Probability = c.Probability
		for i := o.First; i < o.Last; i++ {
			if st := &j.s.Starts[i]; len(corrected) > 0 && st.At == corrected[0].At && st.Open == corrected[0].Open {
				st.Probability, corrected = corrected[0].Probability, corrected[1:]
			}
		}
	}
}

func logit(p float32) float32 { return num.Ln(p / (1 - p)) }
