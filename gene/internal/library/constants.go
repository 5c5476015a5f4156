package library

// The shortlist from the panel.
const (
	shortlistLength    = 2   // searched: the panel's organisms are means already
	blendCodons        = 250 // under which the second organism is not worth its time; chosen
	readCodons         = 170 // under which only the first group of signatures is tried; searched
	shortlistSharpness = 0.2 // power of the likelihood of a few codons; searched
	shortlistCodons    = 200 // at which that power has halved; searched
	leastBlendShare    = 0.1 // relative to the best organism; chosen
)
