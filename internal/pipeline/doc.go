// Package pipeline carries out a run of the gene finder on one input: it
// chooses the mode, calls the records on several threads, and writes each
// format and the summary.
package pipeline
