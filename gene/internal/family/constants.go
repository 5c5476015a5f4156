package family

// The search. Scores are in steps of 1/StepsPerBit.
const (
	ShortFamily    = 150 // residues; up to here a family is seeded densely
	shortTolerance = 2   // check bits in which its seeds may differ
	longTolerance  = 1   // the same for longer families
	windowBefore   = 8   // residues before a seed, that are scored first
	windowAfter    = 16  // and from it on
	leastWindow    = 19 * StepsPerBit
	leastUngapped  = 23 * StepsPerBit
	sureUngapped   = 45 * StepsPerBit
	seedBatch      = 24
	lengthStep     = 16
	anyLength      = 1 << 16
	bandReach      = 5  // columns on each side of a seed's diagonal
	gapOpen        = 24 // 6 bits and half a bit, as is usual with BLOSUM62
	gapExtend      = 2
)

// MinGeneBases is the length of the shortest gene, with its stop codon.
const MinGeneBases = 30

var (
	leastUncertain    = float32(0.04)
	mostUncertain     = float32(0.88)
	sureStart         = float32(0.9)
	leastRival        = float32(0.002)
	startResidues     = int32(50)
	startSeedResidues = int32(54)
	geneResidues      = int32(120)
	geneSeedResidues  = int32(78)
	leastStartBits    = float32(28)
	chanceBits        = float32(22)
	startVote         = float32(1)
	leastShort        = float32(0.01)
)

const (
	rivalReach        = 4
	shortLogOdds      = -6
	shortOverlap      = 24
	longestGap        = 2000
	longestShort      = 300
	leastShortSignal  = 4.5
	shortCodingPower  = 0.5
	withShineDalgarno = 4
	withCoupling      = 1.5
	coupledBases      = 20
	leastCodingBases  = 60
	rareReach         = 80
	leastRareCoding   = -5
	leastRareLead     = 0.5
	mostRareLead      = 8
	rareLeadPower     = 0.5
	rareCodonWeight   = -7
)

const (
	leastPiece         = 0.05
	siteFlank          = 10
	worstSiteScore     = -2 * StepsPerBit
	leastWindowBits    = 10
	siteReach          = 60
	leastSiteBits      = 40
	leastSideBits      = 5
	slipBefore         = 150
	slipAfter          = 30
	leastAfterSlip     = 20
	codonsBeforeSlip   = 24
	leastOwnStart      = 70
	startSlack         = 30
	startDrift         = 0.3
	openStartWeight    = 3
	recodedProbability = 0.98
)

var usualStartCodon = [...]float32{3.6, 2.2, 1.4}
