// Package track runs a model along records and writes what it finds: the
// likelihood of each frame, the posterior of each position, or the runs of a
// decoded path. It does so for hidden Markov models and for gene models, and
// also writes simulated sequences.
//
// Output is streamed, and is the same at any number of threads.
package track
