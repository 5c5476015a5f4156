package orf

import (
	"encoding/binary"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
)

// A wordSet counts the distinct runs of codons in one frame after another.
type wordSet struct {
	seen [1 << wordHashBits]uint16 // the turn in which each hash was last met
	turn uint16
}

const wordHashBits = 12

// isTandemRepeat reports whether under half of the runs of four codons in a frame
// are distinct. A frame with repeatFreeWords distinct runs is a protein whatever
// else it repeats, which also bounds the work.
func (w *wordSet) isTandemRepeat(triplets []uint8) bool {
	if w.turn++; w.turn == 0 {
		*w = wordSet{turn: 1}
	}
	lacking, turn := int32(min(repeatFreeWords, (len(triplets)/3-3)/2)), w.turn
	word := uint32(triplets[0])<<16 | uint32(triplets[3])<<8 | uint32(triplets[6])
	for i := 9; i < len(triplets) && lacking > 0; {
		// Words are taken as many at a time as are lacking, so that the end of the loop does not wait for the table.
		for end := min(len(triplets), i+3*int(lacking)); i < end; i += 3 {
			word = word<<8 | uint32(triplets[i])
			last := &w.seen[word*0x9e3779b1>>(32-wordHashBits)]
			lacking -= num.Count(*last != turn)
			*last = turn
		}
	}
	return lacking > 0
}

// Long proteins of short, inexact repeats, such as adhesins, fit no codon table, and their other frames
// may fit better. A long frame whose other parts look like a gene gets a fixed credit for such blocks.
const (
	leastRepetitive = 1500 // bases of a frame that is looked at; chosen
	repeatBlock     = 288  // bases; chosen
	repeatedWords   = 10   // runs of three codons that a block has had before; other genes have 0 to 2
	leastDomains    = 20   // log-odds by which its other blocks outdo the opposite strand; chosen
	repeatProbe     = 3    // one block in this many is tried first
)

// creditRepeats raises the running sums of a frame by the credit for its repeats, and reports whether it has any.
func (sc *Screener) creditRepeats(sums []int32, table *GCTable, s *Stretch, which int, from, stop int32) bool {
	blocks := repeatedBlocks(table, s, which, from, stop)
	credit := int32(0)
	for i, next := 0, len(blocks)-1; len(blocks) > 0 && i < len(sums); i++ {
		if sums[i] += credit; next >= 0 && blocks[next] == from+3*int32(i) {
			own := kernel.SumPairs(&table.Coding, s.Strands[which].Between(blocks[next], blocks[next]+repeatBlock))
			credit, next = credit+int32(max(0, int(sc.RepeatCredit*ScoreScale*repeatBlock/3)-own)), next-1
		}
	}
	return len(blocks) > 0
}

// repeatedBlocks returns where the blocks of a frame begin that repeat themselves, from the stop backwards, if there are several and the rest is coding.
func repeatedBlocks(table *GCTable, s *Stretch, which int, from, stop int32) (blocks []int32) {
	strand, opposite := &s.Strands[which], &s.Strands[1-which]
	suspect := false
	for at := stop - 2*repeatBlock; at >= from && !suspect; at -= repeatProbe * repeatBlock {
		suspect = repeatsItself(strand.Between(at, at+repeatBlock))
	}
	domains := 0
	for at := stop - repeatBlock; suspect && at >= from; at -= repeatBlock {
		if block := strand.Between(at, at+repeatBlock); repeatsItself(block) {
			blocks = append(blocks, at)
		} else {
			mirror, lead := s.Length()-at-repeatBlock, kernel.SumPairs(&table.Coding, block)
			rival := func(shift int32) int {
				return kernel.SumPairs(&table.Coding, opposite.Between(mirror+shift, mirror+repeatBlock))
			}
			domains += max(0, lead-max(rival(0), rival(1), rival(2)))
		}
	}
	if len(blocks) < 3 || domains < leastDomains*ScoreScale {
		return nil
	}
	return blocks
}

func repeatsItself(triplets []uint8) bool {
	const hashBits = 13
	var seen [1 << hashBits / 64]uint64
	var repeated uint64
	for i := 0; i+8 <= len(triplets); i += 3 {
		hash := binary.LittleEndian.Uint64(triplets[i:]) & 0x00ff_0000_ff00_00ff * 0x9e3779b97f4a7c15 >> (64 - hashBits)
		repeated += seen[hash/64] >> (hash % 64) & 1
		seen[hash/64] |= 1 << (hash % 64)
	}
	return repeated >= repeatedWords
}
