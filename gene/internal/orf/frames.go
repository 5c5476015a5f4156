package orf

import "math/bits"

// inFrame has, for each remainder of position/3, the bits of a word that share it, when bit 0 has remainder 0.
var inFrame = [3]uint64{frame0, frame1, frame2}

const frame0, frame1, frame2 = 0x9249249249249249, 0x2492492492492492, 0x4924924924924924

// frameBits returns the bits of one word of a mask that are in frame with a position.
func frameBits(mask []uint64, word, position int32) uint64 {
	return mask[word] & inFrame[(uint32(position)+2*uint32(word))%3]
}

// previousInFrame returns the last marked position before another, in its frame, or its frame's first position less 3.
func previousInFrame(mask []uint64, position int32) int32 {
	below := uint64(1)<<(position&63) - 1
	for word := min(position>>6, int32(len(mask)-1)); word >= 0; word-- {
		if word < position>>6 {
			below = ^uint64(0)
		}
		if found := frameBits(mask, word, position) & below; found != 0 {
			return word<<6 + int32(bits.Len64(found)) - 1
		}
	}
	return position%3 - 3
}

// nextInFrame returns the first marked position in frame from a position on, or any position from limit on if there is none before it.
func nextInFrame(mask []uint64, position, limit int32) int32 {
	allowed := ^uint64(0) << (position & 63)
	for word := position >> 6; word<<6 < limit; word++ {
		if found := frameBits(mask, word, position) & allowed; found != 0 {
			return word<<6 + int32(bits.TrailingZeros64(found))
		}
		allowed = ^uint64(0)
	}
	return limit
}

// OpenAround returns the open part of a position's frame on each side of it, within a range.
func (s *Strand) OpenAround(position, from, to int32) (begin, end int32) {
	begin, end = position, position
	if from < position {
		begin = max(s.FrameBegin(position), position-(position-from)/3*3)
	}
	if position < to {
		end += (min(to, nextInFrame(s.stops, position, to)) - position) / 3 * 3
	}
	return begin, end
}
