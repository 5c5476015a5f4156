//go:build !purego

package trna

import (
	"golang.org/x/sys/cpu"

	"genewren/rna/internal/sites"
)

// markAVX2 marks four windows at a time, and reads 28 bytes of each plane for them.
//
//go:noescape
func markAVX2(m *marks, high, low *byte, windows int) (marked uint64)

func mark(m *marks, planes *sites.Planes, p, windows int) uint64 {
	if !cpu.X86.HasAVX2 {
		return markGo(m, planes, p, windows)
	}
	windows = min(windows, batch)
	return markAVX2(m, &planes.High[p/8], &planes.Low[p/8], windows) & sites.First(windows)
}
