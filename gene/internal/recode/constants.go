package recode

// The shortlist from the panel.
const (
	ShortlistEnough = 30_000 // codons; chosen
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
	minorityShare = 0.08 // of bases, under another genetic code; less is contamination
)
