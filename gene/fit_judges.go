package gene

import (
	"math/rand/v2"

	"genewren/gene/internal/network"
)

// seeded returns the random numbers for one purpose, so that a fit repeats at any number of threads.
func seeded(purpose, index int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(purpose), uint64(index)))
}

// Purposes of random numbers.
const (
	forPrimer = iota
	forFragments
	forAssemblies
	forNoise
	forNetworks
)

// tutorFor hides organism i of the panel, so that the judges learn what to make of a stranger.
func (lib *library) tutorFor(i, purpose int, genes, starts *truth) *tutor {
	ch := newChooser(lib, Options{})
	ch.withheld = i
	return &tutor{chooser: ch, geneTruth: genes, startTruth: starts, weight: 1, rng: seeded(purpose, i)}
}

func (t *tutor) teachFragments(bases int) {
	t.teachEach(draw(t.rng, t.geneTruth.cut(t.rng, 120, 600), bases/5))
	t.teachEach(draw(t.rng, t.geneTruth.cut(t.rng, 400, 2000), 2*bases/5))
	t.teachEach(draw(t.rng, t.geneTruth.cut(t.rng, 2000, float32(leastTrainingInput)), 2*bases/5))
}

// primer teaches from fragments of any genome what self-training found in the whole.
func (lib *library) primer(i int, st *selfTrained) lessons {
	calls := st.ownCalls()
	t := lib.tutorFor(i, forPrimer, calls, calls)
	t.teachFragments(primerBases)
	return t.lessons
}

// fragmentLessons teaches from fragments of an annotated genome.
func (lib *library) fragmentLessons(i int, st *selfTrained) lessons {
	annotation := st.annotation()
	t := lib.tutorFor(i, forFragments, annotation, annotation)
	t.teachFragments(fragmentBases)
	return t.lessons
}

// noiseLessons teaches that long sequence with no sign of genes has none.
func (lib *library) noiseLessons() lessons {
	nothing := noise(seeded(forNoise, 0), 40, 60_000)
	t := lib.tutorFor(-1, forNoise, nothing, nothing)
	t.teachEach(nothing.cut(t.rng, 3000, 60_000))
	return t.lessons
}

// assemblyLessons teaches from an annotated genome as a whole, as a draft, and as lone contigs.
func (lib *library) assemblyLessons(i int, st *selfTrained) lessons {
	annotation := st.annotation()
	t := lib.tutorFor(i, forAssemblies, annotation, annotation)
	var whole []piece
	for record, bases := range st.Records {
		whole = append(whole, piece{record, 0, len(bases)})
	}
	t.teachTogether(whole)
	t.weight = partsWeight
	t.teachTogether(draw(t.rng, st.cut(t.rng, 150, 5000), 1_000_000))
	t.teachEach(draw(t.rng, st.cut(t.rng, float32(leastTrainingInput), 200_000), 1_000_000))
	return t.lessons
}

// learn fits both judges further.
func (j judges) learn(c crew, from lessons, start, gene network.Schedule) (learned judges) {
	c.each(2, func(_ crew, which int) {
		if which == 0 {
			learned.gene = j.gene.Fit(from.genes, gene, seeded(forNetworks, 0))
		} else {
			learned.start = j.start.Fit(from.starts, start, seeded(forNetworks, 1))
		}
	})
	return learned
}

func randomJudges() judges {
	return judges{network.Random(startShape, seeded(forNetworks, 2)), network.Random(geneShape, seeded(forNetworks, 3))}
}
