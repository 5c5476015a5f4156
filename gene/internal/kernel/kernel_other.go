//go:build !amd64 || purego

package kernel

const useAVX2 = false

// Never called; they let the dispatch compile on every architecture.
var (
	tripletsAVX2         = tripletsGo
	plainBasesAVX2       = plainBasesGo
	membersAVX2          = membersGo
	motifOddsAVX2        = motifOddsGo
	motifCountsAVX2      = motifCountsGo
	combineAVX2          = combineGo
	spreadAVX2           = spreadGo
	gatherAVX2           = gatherGo
	scatterAVX2          = scatterGo
	dotsAVX2             = dotsGo
	maskAVX2             = maskGo
	convolveAVX2         = convolveGo
	convolveGradientAVX2 = convolveGradientGo
)
