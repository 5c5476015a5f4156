package repair

// "Searched" values were found by trying nearby ones on the inputs that docs/noisy.md lists; the rest were chosen.

// Genes and the sequence between them.
const (
	codingPower   = 0.935  // of the odds of a codon; searched
	powerPerIndel = 3      // added to it, times the indels a base; searched
	entryLoss     = 20     // odds against that, times the indels a base, as starts are lost; searched
	heaviestCodon = 2.5    // log-odds; keeps a block within float32
	heaviestStart = 1e4    // odds; likewise
	geneEntry     = 3e-3   // probability that a gene begins at a noncoding base, on each strand; searched
	gapDecay      = 0.0035 // probability that noncoding sequence ends at a base; searched
	openEnd       = 3      // odds of each frame at the end of a window; searched

	longestHead  = 30    // bases by which a gene can overlap the one before; under history
	headIndels   = 0.075 // expected in a head, which has no way to read through one; searched
	plainStart   = 2.7   // odds given to the signals of a start that is not worth scoring; searched
	leastPromise = 1     // odds, of a start and its first codons, from which it is; searched

	usualGap     = 2e-3 // probability of each distance to a neighbour that is not near
	couplingOdds = 0.5  // factor on the organism's odds of ATGA and TAATG; searched
	operonOdds   = 0.8  // factor on its odds of a near neighbour; searched
	operonBases  = 25   // mean distance to one; searched
)

// What goes with indels. Each is a constant, and a multiple of the indels a base; the multiples were searched.
const (
	leastMisread, misreadPerIndel = 0.01, 0.67  // share of codons that say nothing of the frame
	leastThrough, throughPerIndel = 2e-5, 0.015 // frequency of each stop codon inside genes
	lostStops, lostStopsPerIndel  = 0.005, 3    // share of genes that end without one
	lostStarts, lostStartsPerBase = 0.01, 0.5   // share that begin without a start; the multiple is for each base of the head
)

// Decoding. All are in codons that are read in frame, and were searched.
const (
	leastPosterior = 0.26 // what a codon costs
	shiftCost      = 0.1
	throughCost    = 1.2 // of reading through a stop codon
	geneCost       = 5
	fusionCost     = 21   // of reading past the sure end of a gene
	fusionFade     = 0.85 // share of that which is left for each next base
)

// Windows, in bases.
const (
	windowBases  = 6000
	windowMargin = 300 // seen on either side; the posteriors forget sooner
	probeBases   = 3000

	// SampleBases is the most that is learned from.
	SampleBases = 4_000_000
	// LeastLearnedBases is the shortest sequence that is learned from.
	LeastLearnedBases = 200
	leastTrainedBases = 30_000 // under which only the errors are learned
)

// Baum-Welch.
const (
	longestRun        = 8       // bases; longer runs share its rates
	highestRate       = 0.08    // indels a base, beyond which no frame can be told
	generousRate      = 0.02    // added to the rate that false stops go with, until they have been counted
	mostGroupBases    = 500_000 // that a round takes its share of; twice that at blurredRate
	manyGroups        = 10      // from which a round takes less of each, to save time
	manyGroupsShare   = 0.4     // of what it would
	leastRoundBases   = 12_000  // of each group
	haste             = 1.3     // by which a step of the rate is lengthened, in its logarithm; searched
	lastHaste         = 0.5     // the same for the last; searched
	hiddenRate        = 0.033   // estimate that is half the truth, as indels hide each other; searched
	siteStrength      = 1       // pseudocounts of indels at each kind of site; searched
	throughStrength   = 1       // and of each false stop
	leastCountedStart = 0.05    // posterior
	blurredRate       = 0.025   // indels a base from which no codon is sure; searched
	leastUnbiasing    = 0.1     // power by which counts are freed of what all frames share; searched
	blurredUnbiasing  = 0.6     // added to it at that rate; searched
	hexamerStrength   = 64      // pseudocounts after each triplet
	recodedGC         = 0.42    // under which most organisms of tables 4 and 25 lie
	firstTGA          = 0.002   // frequency of TGA inside their genes in the first round, so that it shows at once
	leastRecoded      = 0.0015  // frequency of a stop codon inside genes from which it may be a sense codon
	recodedExcess     = 3       // times what the other stop codons suggest that substitutions make of it
	repeatedShare     = 0.15    // of the words of a window, from which it is a repeat; genomes have about 0.02
)

// roundShares is the share of a group that each round takes; searched.
var roundShares = [...]float32{0.03, 0.1, 0.6}

// Groups of like organisms.
const (
	groupBases     = 80_000 // for each group at first
	strangeGC      = 0.08   // distance from its group at which a window takes the GC tables
	sortingStep    = 4      // one word in so many tells the group of a window that is read
	groupRounds    = 12
	groupSharpness = 0.1   // power of a window's likelihood while groups settle; searched
	chanceLoss     = 100   // log-likelihood that merging two halves of one group loses; searched
	alikeLoss      = 0.004 // the same for each word, beyond that, under which groups merge; searched
)

// Telling noisy from clean. Rates are for each base of a gene, and were read off 69 finished genomes and the noisy inputs.
const (
	probeRate       = 200e-6  // that the probe assumes
	probeClean      = 110e-6  // what it then finds in a usual finished genome
	probeNoisy      = 330e-6  // and in an assembly with 500 indels a million
	clearLogOdds    = 0.03    // a base, from which a window counts in full; clean genes have about 0.05
	faintLogOdds    = 0.005   // a base, under which genes are faint
	faintRate       = 0.015   // as the probe finds it, from which errors can make real genes faint
	probeMargin     = 4.5     // log-odds at which the probe dismisses an input
	probeSure       = 35      // and at which it has seen enough to give a rate
	mostProbedBases = 300_000 // after which the likelier wins
	probeShortfall  = 1.6     // the true rate over what it finds
	usualCoding     = 0.75    // share of probed bases that it counts as coding when it misses no gene
	leastGain       = 6       // log-odds of noisy genes against clean genes, and against none
	decayPerStop    = 5       // indels that each stop codon inside a gene puts down to pseudogenes
	leastRate       = 220e-6  // beyond those, after training
	leastIndels     = 160     // beyond those, in all
	leastSmallRate  = 1200e-6 // which is enough however few that makes

	leastGlancedBases, mostGlancedBases = 10_000, 300_000 // of an input that long reading frames can clear

	leastTestedBases  = 1000      // of a record alone
	alwaysTestedBases = 1_000_000 // likewise
	// A record between those is tested if its bases lie in genes shorter than this on average.
	// Clean genomes have about 1,150, and with one indel in 1,000 bases about 650.
	shortGenes, shortGenesRise, shortGenesHalfway = 400, 450, 20_000
)

// The log-odds of a repaired gene, by logistic regression on the same inputs.
const (
	calibrationBase    = -4.87
	calibrationFinder  = 0.48 // times the finder's log-odds
	calibrationSupport = 5.54 // times the mean posterior of its codons
	calibrationLength  = 0.25 // times the logarithm of their number
)

// startLossPerIndel, times the indels a base, is the odds that errors have hidden or moved a start. It was
// read off the fall in agreement with annotated starts: to four fifths at 0.006, and to half at 0.03.
const startLossPerIndel = 35
