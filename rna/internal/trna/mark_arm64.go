//go:build !purego

package trna

import "genewren/rna/internal/sites"

// markNEON marks two windows at a time, and reads 14 bytes of each plane for them.
//
//go:noescape
func markNEON(m *marks, high, low *byte, windows int) (marked uint64)

func mark(m *marks, planes *sites.Planes, p, windows int) uint64 {
	windows = min(windows, batch)
	return markNEON(m, &planes.High[p/8], &planes.Low[p/8], windows) & sites.First(windows)
}
