// Package rna finds the features of a prokaryotic sequence that are not proteins:
// genes for rRNA, tRNA and tmRNA, and CRISPR arrays.
//
// A [Finder] needs no training and no domain. Its models are built in, and are read in place.
package rna
