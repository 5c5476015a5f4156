// Package codon holds the NCBI genetic codes and the ways of reading DNA in
// triplets: the six frames, translation, and the S/N symbols.
//
// Bases are upper-case IUPAC letters; any other byte reads as N. A codon's
// index is 16×first + 4×second + third, with A, C, G and T as 0 to 3.
package codon
