package gene

import (
	"iter"
	"math/bits"
	"sync"

	"genewren/codon"
)

// Indices of the codons that the model names.
const (
	atg, gtg, ttg = 0o16, 0o56, 0o76
	taa, tag, tga = 0o60, 0o62, 0o70
	caa, cag      = 0o20, 0o22
	tgg, gga      = 0o72, 0o50
)

// startKinds is the number of start codons: ATG, GTG and TTG. Others begin about
// 1 in 250 annotated genes and none of the verified ones.
const startKinds = 3

var startCodons = [startKinds]uint8{atg, gtg, ttg}

// startKind numbers a start codon by its first base.
func startKind(triplet uint8) int { return int(0b10_01_00_00 >> (triplet >> 4 * 2) & 3) }

// codonSet has bit i set for the codon with index i.
type codonSet uint64

func (s codonSet) has(triplet uint8) bool { return s>>triplet&1 != 0 }

func (s codonSet) all() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for rest := uint64(s); rest != 0 && yield(uint8(bits.TrailingZeros64(rest))); rest &= rest - 1 {
		}
	}
}

// share sums the frequencies of the set's codons.
func (s codonSet) share(frequencies *[64]float32) (total float32) {
	for c := range s.all() {
		total += frequencies[c]
	}
	return total
}

// geneticCode is an NCBI code in the form the scans use.
type geneticCode struct {
	id            int
	stops, starts codonSet
	aminoAcid     [64]uint8 // index into aminoAcids
}

const aminoAcids = "ACDEFGHIKLMNPQRSTVWY*"

var geneticCodes sync.Map // by NCBI number

// codeFor panics on a number that codon.Table refuses; callers check theirs first.
func codeFor(id int) *geneticCode {
	if known, ok := geneticCodes.Load(id); ok {
		return known.(*geneticCode)
	}
	table, err := codon.Table(id)
	if err != nil {
		panic(err)
	}
	code := &geneticCode{id: id}
	for c := range 64 {
		if table.IsStop(c) {
			code.stops |= 1 << c
		}
		for i := range len(aminoAcids) {
			if aminoAcids[i] == table.AminoAcid(c) {
				code.aminoAcid[c] = uint8(i)
			}
		}
	}
	for _, c := range startCodons {
		if table.IsStart(int(c)) {
			code.starts |= 1 << c
		}
	}
	known, _ := geneticCodes.LoadOrStore(id, code)
	return known.(*geneticCode)
}

// standIn returns the sense codon whose scores a standard stop codon takes under
// the codes that read through it, or the codon itself.
func standIn(triplet uint8) uint8 {
	switch triplet {
	case taa:
		return caa
	case tag:
		return cag
	case tga:
		return tgg
	}
	return triplet
}

// opposite returns the reverse complement of a triplet.
func opposite(triplet uint8) uint8 { return ^(triplet&3<<4 | triplet&12 | triplet>>4) & 63 }
