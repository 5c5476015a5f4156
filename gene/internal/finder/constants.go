package finder

// When an input is trained on.
const (
	leastTrainingInput = 100_000 // bases; on fewer, the panel makes fewer errors
	LeastAskedInput    = 20_000  // bases, if training is what was asked for; chosen
	leastLongInput     = 20_000  // bases, from which the judges of genomes do better, trained or not; chosen
	leastSupport       = 0.009   // rough log-odds a base: real genomes have over 0.014, and nearly all reversed DNA under 0.008
	reseedBases        = 400_000 // from which training starts from the GC tables and not the panel; searched
)
