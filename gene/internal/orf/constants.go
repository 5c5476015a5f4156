package orf

// The terms. Powers below 1 discount evidence that the model counts as independent and is not.
const (
	geneWeight    = -6.8 // log-odds of any gene, with a distant neighbour; searched
	noStartWeight = 0.2  // the same for one that lacks its start, before the length term; searched
	noStopWeight  = 0.3  // added for one that lacks only its stop; searched
	CodingPower   = 0.52 // searched
	genericWeight = -2.2 // log-odds that a gene follows the GC tables and not its organism; searched
	peptideWeight = -3.4 // that it follows only their amino acids; searched
	upstreamPower = 1    // searched
	earlyPower    = 0.33 // searched
	gapPower      = 0.7  // searched
)

// The shape of the model.
const (
	MinGeneBases    = 90      // under 1 in 1,000 annotated genes is shorter
	MinPartialBases = 60      // chosen
	coupledDistance = 3       // bases from a stop within which a start is coupled to it; searched
	operonDistance  = 40      // bases from a stop within which there is no room for a promoter; searched
	lengthShape     = 2.2     // of the gamma distribution of annotated gene lengths
	TypicalCodons   = 310     // its mean
	ScoreScale      = 24      // steps to a unit of log-odds, so that a byte spans ±5.3
	GCBins          = 15      // 20% to 76% GC
	lowestGC        = 0.20    // share of G and C in the first bin
	gcStep          = 0.04    // chosen
	circleOverhang  = 300_000 // bases; beyond the longest known prokaryotic genes
)

// Pruning. These were chosen, and then checked together: looser values gain no accuracy.
const (
	screenFloor       = -9  // least weight of a candidate by the GC tables
	screenPeptideCost = 2   // log-odds against the amino-acid table there, before the power
	screenStartMargin = 18  // below the best start of the same orf
	roughMargin       = 15  // below the best rough parse
	roughCell         = 32  // bases
	roughStopTrim     = 48  // bases
	roughStartTrim    = 48  // bases
	deepTrimShare     = 5   // one in this many bases of a gene, on a second try
	deepTrimBases     = 800 // up to this length
	PlausibleMargin   = 4   // below the best rough parse, for an orf to count towards codon usage
	MaxStarts         = 48  // for each orf
	repeatFreeWords   = 150 // distinct runs of four codons; chosen
)

// Self-training. A strength is the number of pseudocounts that a table takes from its prior; those were chosen.
const (
	sampleBases = 8_000_000 // that are screened to choose a model; chosen
)

// The votes on a start when the organism is fully trained. Untrained, the lattice
// and the network count 1 each. The ratios were searched on the verified starts,
// and the scale set so that start_probability is calibrated on them.
const (
	latticeVote  = 0.75
	contrastVote = 0.95
	networkVote  = 0.2
)
