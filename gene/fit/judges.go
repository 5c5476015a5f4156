package main

import (
	"math/rand/v2"

	"genewren/gene/internal/finder"
	"genewren/gene/internal/judge"
	"genewren/gene/internal/library"
	"genewren/gene/internal/network"
	"genewren/gene/internal/parallel"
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
func fitJudges(lib *library.Library, t parallel.Threads, genomes []selfTrained) {
	from := sampler{lib}
	gather := func(draw func(i int, st *selfTrained) examples) examples {
		parts := make([]examples, len(genomes))
		t.Each(len(genomes), func(_ parallel.Threads, i int) { parts[i] = draw(i, &genomes[i]) })
		return joinExamples(parts...)
	}
	noise, assemblies := from.noiseExamples(), gather(from.assemblyExamples)
	prime := func(bases int) judge.Networks {
		primer := gather(func(i int, st *selfTrained) examples { return from.primer(i, st, bases) })
		return newJudges(t, joinExamples(primer, noise))
	}
	first := corrected(prime(firstPrimerBases), assemblies, assemblySchedule)
	t.Each(len(genomes), func(_ parallel.Threads, i int) { genomes[i].rejudge(lib.Tables, first) })

	primed := prime(primerBases)
	lib.Trained = corrected(primed, assemblies, assemblySchedule)
	lib.Untrained = corrected(primed, joinExamples(gather(from.fragmentExamples), noise), fragmentSchedule)
}

// A sampler draws examples from genomes, as a library sees them.
type sampler struct{ *library.Library }

// collectorFor hides organism i of the panel, so that the judges learn what to make of a stranger.
func (lib sampler) collectorFor(i, purpose int, from *truth) *collector {
	var s finder.Settings
	if i >= 0 {
		s.Withheld = &lib.Panel[i]
	}
	ch := finder.NewChooser(lib.Library, s)
	return &collector{chooser: ch, truth: from, weight: 1, rng: seeded(purpose, i)}
}

func (t *collector) addFragments(bases int) {
	t.addEach(draw(t.rng, t.truth.cut(t.rng, 120, 600), bases/5))
	t.addEach(draw(t.rng, t.truth.cut(t.rng, 400, 2000), 2*bases/5))
	t.addEach(draw(t.rng, t.truth.cut(t.rng, 2000, float32(finder.LeastTrainingInput)), 2*bases/5))
}

// primer teaches from fragments of any genome what self-training found in the whole.
func (lib sampler) primer(i int, st *selfTrained, bases int) examples {
	t := lib.collectorFor(i, forPrimer, st.ownCalls())
	t.addFragments(bases)
	return t.examples
}

// fragmentExamples teaches from fragments of an annotated genome.
func (lib sampler) fragmentExamples(i int, st *selfTrained) examples {
	if len(st.Annotation) == 0 {
		return examples{}
	}
	t := lib.collectorFor(i, forFragments, st.annotation())
	t.addFragments(fragmentBases)
	return t.examples
}

// noiseExamples teaches that long sequence with no sign of genes has none.
func (lib sampler) noiseExamples() examples {
	nothing := noise(seeded(forNoise, 0), 40, 60_000)
	t := lib.collectorFor(-1, forNoise, nothing)
	t.addEach(nothing.cut(t.rng, 3000, 60_000))
	return t.examples
}

// assemblyExamples teaches from an annotated genome as a whole, as a draft, and as lone contigs.
func (lib sampler) assemblyExamples(i int, st *selfTrained) examples {
	if len(st.Annotation) == 0 {
		return examples{}
	}
	t := lib.collectorFor(i, forAssemblies, st.annotation())
	var whole []piece
	for record, bases := range st.Records {
		whole = append(whole, piece{record, 0, len(bases)})
	}
	t.favoursNamed = true
	t.addTogether(whole)
	t.weight, t.favoursNamed = partsWeight, false
	t.addTogether(draw(t.rng, st.cut(t.rng, 150, 5000), 1_000_000))
	t.addEach(draw(t.rng, st.cut(t.rng, float32(finder.LeastTrainingInput), 200_000), 1_000_000))
	return t.examples
}

func newJudges(t parallel.Threads, from examples) (j judge.Networks) {
	t.Each(2, func(_ parallel.Threads, which int) {
		if rng := seeded(forNetworks, which); which == 0 {
			j.Gene = network.Random(judge.GeneShape, rng).Fit(from.genes, geneSchedule, rng)
		} else {
			j.Start = network.Random(judge.StartShape, rng).Fit(from.starts, startSchedule, rng)
		}
	})
	return j
}

// corrected fits the judge of genes further.
func corrected(j judge.Networks, from examples, plan network.Schedule) judge.Networks {
	return judge.Networks{Start: j.Start, Gene: j.Gene.Fit(from.genes, plan, seeded(forNetworks, 2))}
}

// How the judges are fitted. The decays were searched: without them the networks learn their examples by heart.
var (
	geneSchedule     = network.Schedule{Epochs: 6, Rate: 4e-3, CategoryDecay: 1, FilterDecay: 0.3, DenseDecay: 0.01}
	startSchedule    = network.Schedule{Epochs: 3, Rate: 3e-3, CategoryDecay: 0.3, DenseDecay: 0.01}
	assemblySchedule = network.Schedule{Epochs: 4, Rate: 2e-3, DenseDecay: 0.2, Frozen: true}
	fragmentSchedule = network.Schedule{Epochs: 2, Rate: 1e-3, DenseDecay: 0.3, Frozen: true}
)
