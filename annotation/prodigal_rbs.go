package annotation

import "genewren/feature"

// A siteClass is one of the names that Prodigal gives to a match to the Shine-Dalgarno sequence AGGAGG.
type siteClass struct {
	motif   string
	words   uint16 // any of these matches
	spacers spacerRange
}

// The pieces of AGGAGG, in the order of siteWords.
const (
	wordAGG = 1 << iota
	wordGGA
	wordGAG
	wordAGGA
	wordGGAG
	wordGAGG
	wordAGGAG
	wordGGAGG
	wordAGGAGG
	wordAGxAG
	wordGGxGG
	wordAGxAGG
	wordAGGxGG

	threeBases = wordAGG | wordGGA | wordGAG
	fourBases  = wordAGGA | wordGGAG | wordGAGG
	fiveOfSix  = wordAGxAGG | wordAGGxGG
)

// siteWords spells the pieces; x is any base.
var siteWords = [...]string{"AGG", "GGA", "GAG", "AGGA", "GGAG", "GAGG", "AGGAG", "GGAGG", "AGGAGG", "AGxAG", "GGxGG", "AGxAGG", "AGGxGG"}

// spacerRange is a class of the number of bases between a word and the start codon.
type spacerRange uint8

const (
	near spacerRange = iota
	usual
	far
	farthest
)

// spacerRanges has a bit for each spacer in a class. Prodigal never reports one of 3, despite the name.
var spacerRanges = [...]struct {
	name string
	bits uint32
}{near: {"3-4bp", 0b1 << 4}, usual: {"5-10bp", 0b111111 << 5}, far: {"11-12bp", 0b11 << 11}, farthest: {"13-15bp", 0b111 << 13}}

// siteClasses lists the classes in order of preference. Names, words and spacers were learned from Prodigal's
// output. It ranks the classes anew for each genome; this order is the one that agreed best with it on 600 kb each
// of B. subtilis, E. coli, M. tuberculosis and S. aureus in both modes, with no class wholly hidden by a shorter one.
var siteClasses = [...]siteClass{
	{"AGGAGG", wordAGGAGG, near},
	{"AGGAGG", wordAGGAGG, usual},
	{"AGGAGG", wordAGGAGG, far},
	{"GGAGG", wordGGAGG, usual},
	{"AGGAG", wordAGGAG, usual},
	{"AGGAG/GGAGG", wordAGGAG | wordGGAGG, far},
	{"GGAGG", wordGGAGG, near},
	{"AGGAG", wordAGGAG, near},
	{"GGAG/GAGG", wordGGAG | wordGAGG, usual},
	{"AGGA", wordAGGA, usual},
	{"AGxAGG/AGGxGG", fiveOfSix, usual},
	{"AGxAGG/AGGxGG", fiveOfSix, far},
	{"AGxAGG/AGGxGG", fiveOfSix, near},
	{"GGxGG", wordGGxGG, usual},
	{"GGA/GAG/AGG", threeBases, usual},
	{"AGGA/GGAG/GAGG", fourBases, far},
	{"AGGAG(G)/GGAGG", wordAGGAG | wordGGAGG, farthest},
	{"GGxGG", wordGGxGG, near},
	{"GGxGG", wordGGxGG, far},
	{"AGxAG", wordAGxAG, far},
	{"GGA/GAG/AGG", threeBases, far},
	{"AGxAG", wordAGxAG, usual},
	{"AGxAG", wordAGxAG, near},
	{"4Base/6BMM", fourBases | fiveOfSix, farthest},
	{"3Base/5BMM", threeBases | wordAGxAG | wordGGxGG, farthest},
	{"GGA/GAG/AGG", threeBases, near},
}

// bindingSite names the best Shine-Dalgarno match before a gene of a linear record.
func bindingSite(bases []byte, s feature.Span) (motif, spacer string) {
	const reach = 15 + 6 // the longest spacer and word
	// Bit i of each is set if the base with i others between it and the start codon is that letter.
	var isA, isG uint32
	at, step, a, g := s.Start-2, -1, byte('A'), byte('G')
	if s.Reverse {
		at, step, a, g = s.End, +1, 'T', 'C'
	}
	for i := 0; !s.NoStart && i < reach && 0 <= at && at < len(bases); i, at = i+1, at+step {
		isA, isG = isA|bit(bases[at] == a)<<i, isG|bit(bases[at] == g)<<i
	}
	var found [len(spacerRanges)]uint16
	for w := 0; isG != 0 && w < len(siteWords); w++ {
		word, spacers := siteWords[w], ^uint32(0)
		for i := range len(word) {
			if after := len(word) - 1 - i; word[i] == 'A' {
				spacers &= isA >> after
			} else if word[i] == 'G' {
				spacers &= isG >> after
			}
		}
		for r := range found {
			found[r] |= uint16(bit(spacers&spacerRanges[r].bits != 0)) << w
		}
	}
	for i := range siteClasses {
		if c := &siteClasses[i]; found[c.spacers]&c.words != 0 {
			return c.motif, spacerRanges[c.spacers].name
		}
	}
	return "None", "None"
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
