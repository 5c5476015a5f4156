// Package profile aligns sequences to profile hidden Markov models. It knows no
// alphabet: a symbol is a small number.
//
// A [Profile] is a row of nodes, each with a match, an insert and a delete state.
// [Ends] choose between local and whole-model alignment, and a [Band] limits the cells
// that are filled. [PlainViterbi] and [PlainForward] define the results, and an [Aligner]
// gives the same many times faster. [Counts] estimate a profile from aligned sequences.
//
// Positions and nodes count from 0. Scores are log-odds against the background, in units of 1/[Bit] bit.
package profile
