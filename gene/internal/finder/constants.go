package finder

// When an input is trained on.
const (
	leastTrainingInput = 100_000 // bases; on fewer, the panel makes fewer errors
	LeastAskedInput    = 20_000  // bases, if training is what was asked for; chosen
	leastSupport       = 0.004   // rough log-odds a base: real genomes have over 0.01, noise under 0.001
	reseedBases        = 400_000 // from which training starts from the GC tables and not the panel; searched
)
