// Package pipeline carries out a run: records in, the choice of mode, work on
// several threads with results in input order, and outputs that appear whole
// or not at all.
package pipeline
