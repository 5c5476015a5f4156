package main

// The proteins.
const (
	longestProtein = 1500 // residues
	sureStart      = 0.9  // start probability from which the gene model overrules an annotated start
	leastPredicted = 0.3  // probability of a call in a genome without annotation
	leastUnlisted  = 0.2  // of a call that an annotation lacks
)

// Clustering.
const (
	sampledLength       = 130  // residues up to which every seed is used
	leastSample         = 0.16 // at least one seed in this many is
	foundersTried       = 2
	widestReach         = 16 // columns on each side of a diagonal
	leastBits           = 12
	surelyRelatedBits   = 34
	leastBitsPerResidue = 0.45
	leastAlignedShare   = 0.6
)

// The profiles.
var (
	leastGenera      = 2
	specialShare     = float32(0.12)
	plainStartWeight = float32(0.2)
	pseudocounts     = float32(3.0)
	leastIndependent = float32(1.5)
	shortWorth       = float32(20)
	libraryColumns   = 4_000_000
	codebookFamilies = 400
	codebookRounds   = 8
)

// The seeds.
var (
	librarySeeds   = 1_100_000
	bucketSeeds    = 64
	seedBlock      = 16
	blockSeeds     = 32
	leastVariant   = float32(0.3)
	rarityPower    = 0.7
	generaPower    = 0.7
	tinyFamily     = 50
	tinySeedWorth  = float32(50)
	shortSeedWorth = float32(8)
	startColumns   = 48
	startSeedWorth = float32(2)
	seedDecay      = float32(0.95)
)

const (
	pieceWeight         = 0.5
	shortestPiece       = 130.0
	longestPiece        = 15000.0
	pieceBases          = 700_000
	namedWeight         = 2
	unnamedWeight       = 0.7
	oldAnnotationWeight = 0.4
	innerFolds          = 4
)
