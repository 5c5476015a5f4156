package gene

import (
	"bytes"
	"math/bits"
	"slices"

	"genewren/gene/internal/kernel"
)

// A stretch is sequence without gaps, with the reading frames found in it.
//
// Positions count from 0 along one strand. Strand 0 is whichever reads first in
// the alphabet, so a sequence and its reverse complement get the same arithmetic.
type stretch struct {
	bases   []byte
	offset  int     // of bases[0] in its layout
	flipped bool    // strand 0 is the record's reverse strand
	open    [2]bool // by strand: a gene may run off that strand's 5' end

	screenedBy *screener // nil until then
	strands    [2]strand
	orfs       []orf // by the position of the stop on strand 0
	starts     []start
	support    float32 // weight of the rough parse
}

// strand holds the triplet at every position, and bit masks of the same.
type strand struct {
	padded        []uint8 // margin unknown triplets, then position 0
	stops, starts []uint64
	strong        []uint64 // G or C
	strongBefore  []int32  // by word of strong
}

// margin is the padding on both sides of a strand, so that windows need no bounds of their own.
const margin = 128

func (s *strand) at(position int32) uint8 { return s.padded[margin+int(position)] }

// between returns the triplets from one position up to another.
func (s *strand) between(from, to int32) []uint8 { return s.padded[margin+int(from) : margin+int(to)] }

func (s *strand) upstreamOf(position int32) *kernel.Window {
	return (*kernel.Window)(s.padded[margin+int(position)-2-kernel.WindowLength:])
}

func (s *strand) strongUpTo(position int32) int32 {
	word := position >> 6
	return s.strongBefore[word] + int32(bits.OnesCount64(s.strong[word]&(1<<(position&63)-1)))
}

// gc returns the share of G and C between two positions.
func (s *strand) gc(from, to int32) float32 {
	return float32(s.strongUpTo(to)-s.strongUpTo(from)) / float32(max(1, to-from))
}

// An orf is a stop codon, or a sequence's end, with the starts that may lead to it.
type orf struct {
	begin, stop int32   // of the open frame: its first sense codon, and the position after its last
	first, last int32   // its range in stretch.starts, shortest gene first
	best        int32   // the likeliest of them
	posterior   float32 // by the lattice
	logOdds     float32 // of the posterior
	probability float32 // by the judge
	roughMargin float32 // weight of the best rough parse with it, less that of the best of all
	strand      uint8
	bin         uint8 // of the GC tables
	open        bool  // no stop codon
}

// end returns the position after the gene.
func (o *orf) end() int32 {
	if o.open {
		return o.stop
	}
	return o.stop + 3
}

// A start is a candidate gene of an orf. Its scores are natural log-odds.
type start struct {
	at               int32
	generic, peptide float32 // coding, by the GC tables: codons, and amino acids alone
	own              float32 // coding, by the organism's table
	startCodon       float32
	upstream         float32
	early            float32 // the codons after the start
	contrast         float32 // set only for those that a judge sees
	coding           float32 // the three, mixed and tempered, with the absence of stops
	weight           float32
	share            float32 // of the orf's posterior
	probability      float32 // by the judge, given the gene
	open             bool    // no start codon
	context          operonContext
}

// release frees what screening found.
func (s *stretch) release() {
	s.screenedBy, s.strands, s.orfs, s.starts = nil, [2]strand{}, nil, nil
}

func (s *stretch) length() int32 { return int32(len(s.bases)) }

func (s *stretch) startsOf(o *orf) []start { return s.starts[o.first:o.last] }

// place returns the half-open extent on strand 0 of the gene of o that begins at a position.
func (s *stretch) place(o *orf, at int32) (left, right int32) {
	if o.strand == 0 {
		return at, o.end()
	}
	return s.length() - o.end(), s.length() - at
}

// gapRun is the shortest run of N that no gene crosses.
const gapRun = "NNNNNNNNNN"

// cutAtGaps appends the stretches of bases that can hold a gene, reusing buffers in the spare capacity of stretches.
func cutAtGaps(stretches []stretch, bases []byte, openEnds, openGaps bool) []stretch {
	for from := 0; from < len(bases); {
		to := len(bases)
		if gap := bytes.Index(bases[from:], []byte(gapRun)); gap >= 0 {
			to = from + gap
		}
		if to-from >= minPartialBases {
			stretches = slices.Grow(stretches, 1)[:len(stretches)+1]
			s := &stretches[len(stretches)-1]
			s.bases, s.offset, s.screenedBy = bases[from:to], from, nil
			s.flipped = compareToOpposite(s.bases) > 0
			s.open = [2]bool{from == 0 && openEnds || from > 0 && openGaps, to == len(bases) && openEnds || to < len(bases) && openGaps}
			if s.flipped {
				s.open[0], s.open[1] = s.open[1], s.open[0]
			}
		}
		for from = to; from < len(bases) && bases[from] == 'N'; from++ {
		}
	}
	return stretches
}
