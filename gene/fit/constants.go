package main

// The shape of the model.
const (
	binSmoothing = 1.5 // a bin d steps away adds its counts times exp(-binSmoothing × d²); chosen
)

// Fitting the judges.
const (
	firstPrimerBases = 2_000_000 // of each genome; chosen
	primerBases      = 9_000_000 // the same, in the second round; 3 million gave 2% more errors on fragments
	fragmentBases    = 3_000_000 // of each annotated genome; chosen
	partsWeight      = 0.3       // of drafts and lone contigs, beside the whole genome; searched
	plainCaseOdds    = 4         // one in this many plain cases is kept; chosen
	namedWeight      = 3.8       // of an annotated gene with a known product, beside an orf that is not annotated; searched
	unnamedWeight    = 0.27      // of one without; searched, so that probabilities stay calibrated
	usualGeneErrors  = 0.06      // share of disagreements past which an annotation counts for less; searched
)
