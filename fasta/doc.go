// Package fasta reads DNA records from FASTA as people save it: compressed or
// not, in UTF-8 or UTF-16, with any line ends, case, comments and numbering.
//
// The text is checked and rewritten in the strict form that biogo's parser
// reads correctly, and biogo splits it into records. What is not DNA in FASTA
// is refused with its line and cause.
package fasta
