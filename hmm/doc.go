// Package hmm holds the mathematics of hidden Markov models. It knows no DNA.
//
// A [Model] is a Markov chain with an [Emission]. [Plain] runs the textbook
// algorithms on it in log space and is their definition. [Engine] gives the
// same answers many times faster and in little memory. [Train] and
// [Counts] fit a model, and a [Sampler] draws from one.
//
// Package chain holds the transition matrix and what follows from it alone.
// Package lattice holds the same algorithms over weighted segments, for
// models whose states last a whole gene.
//
// Positions and states count from 0, and logarithms are natural. No result
// depends on the number of threads.
package hmm
