package library

// The shortlist from the panel.
const (
	shortlistLength    = 3   // searched
	shortlistSharpness = 0.2 // power of the likelihood of a few codons; searched
	shortlistCodons    = 200 // at which that power has halved; searched
	leastBlendShare    = 0.1 // relative to the best organism; chosen
)
