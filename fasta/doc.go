// Package fasta reads DNA records from FASTA, FASTQ, GenBank and EMBL as people
// save them: compressed or not, in UTF-8 or UTF-16, with any line ends, case,
// comments and numbering. The content tells the format.
//
// FASTA and FASTQ are checked and rewritten in the strict forms that biogo's
// parsers read correctly, and biogo splits them into records. What is not DNA
// is refused with its line and cause.
package fasta
