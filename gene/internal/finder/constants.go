package finder

// Self-training. A strength is the number of pseudocounts that a table takes from its prior; those were chosen.
const (
	LeastTrainingInput = 20_000  // bases; searched
	leastSupport       = 0.004   // rough log-odds a base: real genomes have over 0.01, noise under 0.001
	reseedBases        = 400_000 // from which training starts from the GC tables and not the panel; searched
)
