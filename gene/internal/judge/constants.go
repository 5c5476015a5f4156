package judge

// The shape of the model.
const (
	shadowShare = 0.8 // of a partial gene, that a rival must cover to exclude it; chosen
)

// Pruning. These were chosen, and then checked together: looser values gain no accuracy.
const (
	leastJudgedLogOdds = -7   // of an orf's posterior
	leastJudgedShare   = 2e-3 // of a start in its orf's posterior
	readCodons         = 96   // of a gene, that the judge reads
)

// The votes on a start when the organism is fully trained. Untrained, the lattice
// and the network count 1 each. The ratios were searched on the verified starts,
// and the scale set so that start_probability is calibrated on them.
const (
	voteGenes = 300 // at which an organism counts as half trained; chosen
)
