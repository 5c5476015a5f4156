// Package tmrna finds transfer-messenger RNA genes on one strand.
//
// The two ends of a tmRNA fold into a domain like tRNA-Ala, and only that domain is scored. It is four rigid blocks:
//
//	Acceptor  the 5' side of the acceptor stem
//	DLoop     GGNTTCGAC, and the 5' side of the stem that stands in for the anticodon arm
//	TArm      the 3' side of that stem, GGAC, and half of the T arm
//	Tail      the other half, the 3' side of the acceptor stem, and ACCA
//
// In a one-piece gene, the reading frame of the tag lies between the second and the third. In a permuted
// gene, whose transcript is cut in two, the last two blocks come first, and the tag follows the second.
package tmrna

import "genewren/rna/internal/sites"

// The first columns of the blocks in a sites.Row.
const (
	BlockColumns = 32
	Acceptor     = 0
	DLoop        = BlockColumns
	TArm         = 2 * BlockColumns
	Tail         = 3 * BlockColumns
)

// Bases in the blocks.
const (
	acceptorBases = 9
	dLoopBases    = 15
	tArmBases     = 17
	tailBases     = 21
)

// The bases between the first two blocks, and between the last two, take this many values from their least.
const (
	DGaps, minDGap = 6, -1
	TGaps, minTGap = 4, -1
)

// Sites is the number of sites in the blocks. The first HeadSites lie in the first two.
const (
	Sites     = (acceptorBases + dLoopBases + tArmBases + tailBases) / 2
	HeadSites = 6
)

// The forms of a gene.
const (
	OnePiece = iota
	Permuted
	Forms
)

// A Model is the section of the library. It holds no pointers, and is used where it lies.
type Model struct {
	Calibration sites.Calibration
	Odds        [Forms]Odds
	Sites       [Sites]sites.Site
}

// Odds are the scores of the sites and of the gaps.
type Odds struct {
	Tables [Sites]sites.Table
	DGap   [DGaps]int8
	TGap   [TGaps]int8
}
