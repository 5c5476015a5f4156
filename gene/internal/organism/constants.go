package organism

// The shape of the model.
const (
	maxOverlap  = 240  // bases; chosen
	farDistance = 200  // bases from which a neighbour's distance says nothing; chosen
	farGap      = 3e-4 // probability of each such distance; about what genomes show at 200
)

// Self-training. A strength is the number of pseudocounts that a table takes from its prior; those were chosen.
const (
	trainingRounds      = 4         // searched
	codingRounds        = 2         // the first rounds, which also fit the codon tables; searched
	trainingBases       = 5_000_000 // of those, that are trained on; searched
	leastTrainingBases  = 240       // of a gene whose start is learned from; searched
	leastCounted        = 0.03      // posterior; chosen
	trainingFloor       = 3e-3      // posterior under which later rounds skip a candidate; searched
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
