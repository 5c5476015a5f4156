//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func membersAVX2(bits []uint64, triplets []uint8, set uint64)

//go:noescape
func motifOddsAVX2(odds *Vector, m *Motifs, w *Window)

//go:noescape
func motifCountsAVX2(counts, m *Motifs, w *Window, scale *Vector)

//go:noescape
func combineAVX2(sum *Row, rows []Row, factors []float32)

//go:noescape
func spreadAVX2(rows []Row, factors []float32, row *Row)

//go:noescape
func gatherAVX2(sum *Row, rows []Row, picks []uint16)

//go:noescape
func scatterAVX2(rows []Row, picks []uint16, row *Row)

//go:noescape
func dotsAVX2(dots []float32, rows []Row, row *Row)

//go:noescape
func maskAVX2(row, gate *Row)

//go:noescape
func convolveAVX2(sum *Row, f *Filters, triplets []uint8, windows int)

//go:noescape
func convolveGradientAVX2(gradient, f *Filters, triplets []uint8, windows int, ofSum *Row)

//go:noescape
func tripletsAVX2(forward, reverse, bases []byte) (done int)

//go:noescape
func plainBasesAVX2(bases []byte) (done int)
