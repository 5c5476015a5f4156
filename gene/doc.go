// Package gene finds the protein-coding genes of prokaryotes and their viruses.
//
// A record passes through these stages, a file or two each:
//
//	layout, stretch, encode  cut it at gaps, and read the triplets of both strands
//	screen, rough, repeat    list the candidates that built-in GC tables do not rule out
//	recode, mixture          choose the genetic code; tell one organism from several
//	panel, train, counts     take the nearest built-in organisms, or learn one by Baum-Welch
//	dicodon, signal, gaps    score coding sequence, starts, and the distances between genes
//	weigh                    sum those, and run forward-backward over the lattice of candidates
//	contrast, measure, judge turn the posteriors into calibrated probabilities
//
// Assembly treats records as one organism; Caller takes them one at a time. The
// fit files make the built-in library, and constants.go holds every tuned value.
// Results do not depend on the number of threads, the order of records, their
// strand, or the origin of a circle.
package gene
