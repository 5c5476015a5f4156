// Package modelfile reads and writes hidden Markov models as JSON that a person
// can write, and holds the built-in ones. An error names the field at fault.
package modelfile
