package gene

import "genewren/gene/internal/network"

// Every tuned constant of the gene model. Log-odds are natural. "Searched" means
// that neighbouring values were tried on the reference genomes and did no better;
// "chosen" means that the value is a judgement.

// weights join the terms of a candidate. They are saved with a model.
type weights struct {
	Gene     float32 `json:"gene"`
	NoStart  float32 `json:"no_start"`
	NoStop   float32 `json:"no_stop"`
	Coding   float32 `json:"coding"`
	Generic  float32 `json:"generic"`
	Peptide  float32 `json:"peptide"`
	Upstream float32 `json:"upstream"`
	Early    float32 `json:"early"`
	Gap      float32 `json:"gap"`

	LatticeVote  float32 `json:"lattice_vote"`
	ContrastVote float32 `json:"contrast_vote"`
	NetworkVote  float32 `json:"network_vote"`
}

var builtinWeights = weights{
	geneWeight, noStartWeight, noStopWeight, codingPower, genericWeight, peptideWeight, upstreamPower, earlyPower, gapPower,
	latticeVote, contrastVote, networkVote,
}

// The terms. Powers below 1 discount evidence that the model counts as independent and is not.
const (
	geneWeight    = -6.8 // log-odds of any gene, with a distant neighbour; searched
	noStartWeight = 0.2  // the same for one that lacks its start, before the length term; searched
	noStopWeight  = 0.3  // added for one that lacks only its stop; searched
	codingPower   = 0.52 // searched
	genericWeight = -2.2 // log-odds that a gene follows the GC tables and not its organism; searched
	peptideWeight = -3.4 // that it follows only their amino acids; searched
	upstreamPower = 1    // searched
	earlyPower    = 0.33 // searched
	gapPower      = 0.7  // searched
)

// The shape of the model.
const (
	minGeneBases    = 90      // under 1 in 1,000 annotated genes is shorter
	minPartialBases = 60      // chosen
	maxOverlap      = 240     // bases; chosen
	shadowShare     = 0.8     // of a partial gene, that a rival must cover to exclude it; chosen
	farDistance     = 200     // bases from which a neighbour's distance says nothing; chosen
	farGap          = 3e-4    // probability of each such distance; about what genomes show at 200
	coupledDistance = 3       // bases from a stop within which a start is coupled to it; searched
	operonDistance  = 40      // bases from a stop within which there is no room for a promoter; searched
	lengthShape     = 2.2     // of the gamma distribution of annotated gene lengths
	typicalCodons   = 310     // its mean
	scoreScale      = 24      // steps to a unit of log-odds, so that a byte spans ±5.3
	gcBins          = 15      // 20% to 76% GC
	lowestGC        = 0.20    // share of G and C in the first bin
	gcStep          = 0.04    // chosen
	binSmoothing    = 1.5     // a bin d steps away adds its counts times exp(-binSmoothing × d²); chosen
	circleOverhang  = 300_000 // bases; beyond the longest known prokaryotic genes
)

// typicalStartCodons is the rough share of ATG, GTG and TTG in annotated genomes.
var typicalStartCodons = [startKinds]float32{0.75, 0.16, 0.09}

// Pruning. These were chosen, and then checked together: looser values gain no accuracy.
const (
	screenFloor        = -9   // least weight of a candidate by the GC tables
	screenPeptideCost  = 2    // log-odds against the amino-acid table there, before the power
	screenStartMargin  = 18   // below the best start of the same orf
	roughMargin        = 15   // below the best rough parse
	roughCell          = 32   // bases
	roughStopTrim      = 48   // bases
	roughStartTrim     = 48   // bases
	deepTrimShare      = 5    // one in this many bases of a gene, on a second try
	deepTrimBases      = 800  // up to this length
	plausibleMargin    = 4    // below the best rough parse, for an orf to count towards codon usage
	maxStarts          = 48   // for each orf
	repeatFreeWords    = 150  // distinct runs of four codons; chosen
	leastJudgedLogOdds = -7   // of an orf's posterior
	leastJudgedShare   = 2e-3 // of a start in its orf's posterior
	readCodons         = 96   // of a gene, that the judge reads
)

// Self-training. A strength is the number of pseudocounts that a table takes from its prior; those were chosen.
const (
	trainingRounds      = 4         // searched
	codingRounds        = 2         // the first rounds, which also fit the codon tables; searched
	sampleBases         = 8_000_000 // that are screened to choose a model; chosen
	trainingBases       = 5_000_000 // of those, that are trained on; searched
	leastTrainingInput  = 20_000    // bases; searched
	leastSupport        = 0.004     // rough log-odds a base: real genomes have over 0.01, noise under 0.001
	reseedBases         = 400_000   // from which training starts from the GC tables and not the panel; searched
	leastTrainingBases  = 240       // of a gene whose start is learned from; searched
	leastCounted        = 0.03      // posterior; chosen
	trainingFloor       = 3e-3      // posterior under which later rounds skip a candidate; searched
	seedMotifBias       = 2         // added to the frequency of a seed motif's letter; searched
	leastMechanismShare = 0.01      // lets training revive what the prior lacks; chosen
	contrastPasses      = 2         // searched
	contrastRate        = 0.02      // of the first pass; searched
	contrastOffset      = 0.2       // power of the lattice's share that the contrast table adds to; searched
	dicodonStrength     = 1000
	usageStrength       = 500
	noncodingStrength   = 2000
	lengthStrength      = 20
	gapStrength         = 200
	earlyStrength       = 500
	beforeStrength      = 800
	startCodonStrength  = 30
	shareStrength       = 20
	motifStrength       = 20
	spacerStrength      = 20
)

// The shortlist from the panel.
const (
	shortlistLength    = 3      // searched
	shortlistSharpness = 0.2    // power of the likelihood of a few codons; searched
	shortlistCodons    = 200    // at which that power has halved; searched
	shortlistEnough    = 30_000 // codons; chosen
	leastBlendShare    = 0.1    // relative to the best organism; chosen
)

// The genetic code.
const (
	recodingCost        = 12      // log-odds; 1 false switch in 36,000 pieces of the reference genomes
	leastRunOn          = 6       // log-odds; chosen
	runOnPerBase        = 0.001   // log-odds: recoded genomes have over 0.0027, nearly all others under 0.001
	runOnDominance      = 1.8     // over the other stops; decayed genes run on after all three alike
	chanceRunOn         = 30      // log-odds; a few decayed genes
	decayPerBase        = 0.002   // log-odds: 5% random mutation gains up to 0.001, recoded genomes over 0.007
	phageBases          = 800_000 // beyond the largest known phage
	recodedPhageGC      = 0.45    // the recoded phages of the panel have under 0.35
	recodingBases       = 300_000 // that are screened again; chosen
	usualTryptophan     = 0.0105  // share of amino acids, over the panel's genomes
	tryptophanDeviation = 0.3     // of its logarithm
	glycineAtNoGC       = 0.034   // share of amino acids, on a line through the panel's genomes
	glycinePerGC        = 0.08    // the line's slope
	glycineDeviation    = 0.2     // of its logarithm
	glycineCost         = 2       // log-odds against table 25, which is rarer than 4; chosen
)

// Mixtures. Single genomes, whole or in pieces of any size, stay below both limits.
const (
	mixtureBases   = 1_000_000 // that are looked at; chosen
	mixedUsage     = 0.045     // log-likelihood a codon; at most 0.039 in 81 genomes
	mixedSignature = 0.005     // log-likelihood a word; at most 0.004 in 81 genomes
	minorityShare  = 0.08      // of bases, under another genetic code; less is contamination
)

// Fitting the judges.
const (
	firstPrimerBases = 2_000_000 // of each genome; chosen
	primerBases      = 9_000_000 // the same, in the second round; 3 million gave 2% more errors on fragments
	fragmentBases    = 3_000_000 // of each annotated genome; chosen
	partsWeight      = 0.3       // of drafts and lone contigs, beside the whole genome; searched
	plainCaseOdds    = 4         // one in this many plain cases is kept; chosen
	namedWeight      = 3.8       // of an annotated gene with a known product, beside an orf that is not annotated; searched
	unnamedWeight    = 0.27      // of one without; searched, so that probabilities stay calibrated
	usualGeneErrors  = 0.06      // share of disagreements past which an annotation counts for less; searched
)

// How the judges are fitted. The decays were searched: without them the networks learn their examples by heart.
var (
	geneSchedule     = network.Schedule{Epochs: 6, Rate: 4e-3, CategoryDecay: 1, FilterDecay: 0.3, DenseDecay: 0.01}
	startSchedule    = network.Schedule{Epochs: 3, Rate: 3e-3, CategoryDecay: 0.3, DenseDecay: 0.01}
	assemblySchedule = network.Schedule{Epochs: 4, Rate: 2e-3, DenseDecay: 0.2, Frozen: true}
	fragmentSchedule = network.Schedule{Epochs: 2, Rate: 1e-3, DenseDecay: 0.3, Frozen: true}
)

// The votes on a start when the organism is fully trained. Untrained, the lattice
// and the network count 1 each. The ratios were searched on the verified starts,
// and the scale set so that start_probability is calibrated on them.
const (
	latticeVote  = 0.75
	contrastVote = 0.95
	networkVote  = 0.2
	voteGenes    = 300 // at which an organism counts as half trained; chosen
)
