package codon

import "slices"

// Letters lists the four bases in the order of their indices.
const Letters = "ACGT"

// excluded has bit i set when a letter cannot stand for Letters[i], so that
// the zero value, which every other byte has, means N.
var excluded = [256]uint8{
	'A': 0b1110, 'C': 0b1101, 'G': 0b1011, 'T': 0b0111,
	'R': 0b1010, 'Y': 0b0101, 'S': 0b1001, 'W': 0b0110, 'K': 0b0011, 'M': 0b1100,
	'B': 0b0001, 'D': 0b0010, 'H': 0b0100, 'V': 0b1000,
}

// excludedOpposite is excluded for the letter's complement.
var excludedOpposite = [256]uint8{
	'T': 0b1110, 'G': 0b1101, 'C': 0b1011, 'A': 0b0111,
	'Y': 0b1010, 'R': 0b0101, 'S': 0b1001, 'W': 0b0110, 'M': 0b0011, 'K': 0b1100,
	'V': 0b0001, 'H': 0b0010, 'D': 0b0100, 'B': 0b1000,
}

// letterExcluding is the inverse of excluded.
const letterExcluding = "NBDKHYWTVSRGMCAN"

var complements = func() (table [256]byte) {
	for letter := range table {
		table[letter] = letterExcluding[excludedOpposite[letter]]
	}
	return table
}()

// ReverseComplement appends the opposite strand of src to dst, which must not
// overlap it.
func ReverseComplement(dst, src []byte) []byte {
	dst, out := extend(dst, len(src))
	for i, base := range src {
		out[len(out)-1-i] = complements[base]
	}
	return dst
}

// Name spells the codon with the given index.
func Name(index int) string {
	return string([]byte{Letters[index>>4], Letters[index>>2&3], Letters[index&3]})
}

// Index returns the index of a codon, or false unless it is three of A, C, G and T.
func Index(name string) (index int, ok bool) {
	if len(name) != 3 {
		return 0, false
	}
	var symbol [1]byte
	AppendIndices(symbol[:0], []byte(name), 1)
	return int(symbol[0]), symbol[0] != Missing
}

// extend lengthens dst by n bytes and also returns the new part.
func extend(dst []byte, n int) (whole, added []byte) {
	whole = slices.Grow(dst, n)[:len(dst)+n]
	return whole, whole[len(dst):]
}
