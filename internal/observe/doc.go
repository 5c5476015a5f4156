// Package observe turns input into what a hidden Markov model observes: the
// frames or bases of FASTA records, symbols and numbers in text, and known
// paths from an annotation. It also spells simulated symbols as DNA.
package observe
