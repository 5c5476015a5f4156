package dna

import (
	"encoding/binary"
	"slices"
)

const eachByte = 0x0101010101010101

// encodeWordsGo fills len(high) words of each plane from 64 letters a word, eight letters at a time.
func encodeWordsGo(high, low, unknown []uint64, bases []byte) {
	gather := func(x uint64) uint64 { return x & eachByte * 0x0102040810204080 >> 56 }
	for word := range high {
		var bit1, bit2, other uint64
		letters := (*[64]byte)(bases[64*word:])
		for i := 0; i < 64; i += 8 {
			x := binary.LittleEndian.Uint64(letters[i:])
			bit1 |= gather(x>>1) << i
			bit2 |= gather(x>>2) << i
			// Bits 1 and 2 tell A, C, G and T apart, and so imply the whole letter.
			implied := (0x41*eachByte | x&(6*eachByte)) ^ (x>>2&^(x>>1)&eachByte)*0x11
			if d := x ^ implied; d != 0 {
				other |= gather((d&(0x7f*eachByte)+0x7f*eachByte|d)>>7) << i
			}
		}
		high[word], low[word], unknown[word] = bit2&^other, (bit1^bit2)&^other, other
	}
}

// appendCodes spreads the planes into bytes, eight at a time.
func appendCodes(dst []uint8, s *Strand, from, to int) []uint8 {
	spread := func(x uint64) uint64 {
		return (x&0xff*eachByte&0x8040201008040201 + 0x7f*eachByte) >> 7 & eachByte
	}
	n := len(dst)
	dst = slices.Grow(dst, to-from+8)
	out := dst[n : n+to-from+8]
	for p := from; p < to; p += 64 {
		high, low, unknown := s.High.Window(p), s.Low.Window(p), s.Unknown.Window(p)
		for i := p - from; i < min(p+64, to)-from; i += 8 {
			binary.LittleEndian.PutUint64(out[i:], spread(unknown)<<2|spread(high)<<1|spread(low))
			high, low, unknown = high>>8, low>>8, unknown>>8
		}
	}
	return dst[:n+to-from]
}
