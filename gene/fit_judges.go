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

// fitJudges works in two steps, because few genomes are annotated. All genomes
// prime the networks: these learn to tell from a fragment what self-training found in
// the whole. The annotated genomes then correct the upper layers of the judge of genes.
// A first, small round makes judges that improve what the second is primed with.
func (lib *library) fitJudges(c crew, genomes []selfTrained) {
	gather := func(teach func(i int, st *selfTrained) lessons) lessons {
		parts := make([]lessons, len(genomes))
		c.each(len(genomes), func(_ crew, i int) { parts[i] = teach(i, &genomes[i]) })
		return joinLessons(parts...)
	}
	noise, assemblies := lib.noiseLessons(), gather(lib.assemblyLessons)
	prime := func(bases int) judges {
		primer := gather(func(i int, st *selfTrained) lessons { return lib.primer(i, st, bases) })
		return newJudges(c, joinLessons(primer, noise))
	}
	teacher := prime(firstPrimerBases).corrected(assemblies, assemblySchedule)
	c.each(len(genomes), func(_ crew, i int) { genomes[i].judge(lib.tables, teacher) })

	primed := prime(primerBases)
	lib.trained = primed.corrected(assemblies, assemblySchedule)
	lib.untrained = primed.corrected(joinLessons(gather(lib.fragmentLessons), noise), fragmentSchedule)
}

// tutorFor hides organism i of the panel, so that the judges learn what to make of a stranger.
func (lib *library) tutorFor(i, purpose int, from *truth) *tutor {
	ch := newChooser(lib, Options{})
	ch.withheld = i
	return &tutor{chooser: ch, truth: from, weight: 1, rng: seeded(purpose, i)}
}

func (t *tutor) teachFragments(bases int) {
	t.teachEach(draw(t.rng, t.truth.cut(t.rng, 120, 600), bases/5))
	t.teachEach(draw(t.rng, t.truth.cut(t.rng, 400, 2000), 2*bases/5))
	t.teachEach(draw(t.rng, t.truth.cut(t.rng, 2000, float32(leastTrainingInput)), 2*bases/5))
}

// primer teaches from fragments of any genome what self-training found in the whole.
func (lib *library) primer(i int, st *selfTrained, bases int) lessons {
	t := lib.tutorFor(i, forPrimer, st.ownCalls())
	t.teachFragments(bases)
	return t.lessons
}

// fragmentLessons teaches from fragments of an annotated genome.
func (lib *library) fragmentLessons(i int, st *selfTrained) lessons {
	if len(st.Annotation) == 0 {
		return lessons{}
	}
	t := lib.tutorFor(i, forFragments, st.annotation())
	t.teachFragments(fragmentBases)
	return t.lessons
}

// noiseLessons teaches that long sequence with no sign of genes has none.
func (lib *library) noiseLessons() lessons {
	nothing := noise(seeded(forNoise, 0), 40, 60_000)
	t := lib.tutorFor(-1, forNoise, nothing)
	t.teachEach(nothing.cut(t.rng, 3000, 60_000))
	return t.lessons
}

// assemblyLessons teaches from an annotated genome as a whole, as a draft, and as lone contigs.
func (lib *library) assemblyLessons(i int, st *selfTrained) lessons {
	if len(st.Annotation) == 0 {
		return lessons{}
	}
	t := lib.tutorFor(i, forAssemblies, st.annotation())
	var whole []piece
	for record, bases := range st.Records {
		whole = append(whole, piece{record, 0, len(bases)})
	}
	t.favoursNamed = true
	t.teachTogether(whole)
	t.weight, t.favoursNamed = partsWeight, false
	t.teachTogether(draw(t.rng, st.cut(t.rng, 150, 5000), 1_000_000))
	t.teachEach(draw(t.rng, st.cut(t.rng, float32(leastTrainingInput), 200_000), 1_000_000))
	return t.lessons
}

func newJudges(c crew, from lessons) (j judges) {
	c.each(2, func(_ crew, which int) {
		if rng := seeded(forNetworks, which); which == 0 {
			j.gene = network.Random(geneShape, rng).Fit(from.genes, geneSchedule, rng)
		} else {
			j.start = network.Random(startShape, rng).Fit(from.starts, startSchedule, rng)
		}
	})
	return j
}

func (j judges) corrected(from lessons, plan network.Schedule) judges {
	return judges{j.start, j.gene.Fit(from.genes, plan, seeded(forNetworks, 2))}
}
