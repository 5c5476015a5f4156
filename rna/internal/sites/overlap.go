package sites

import (
	"cmp"
	"slices"
)

// Best sorts candidates by position, and drops each that shares more than some bases with a better one.
// A dropped candidate still counts against others, so that no choice reaches further than one overlap.
func Best[T any](candidates []T, shared int, extent func(*T) (start, end, score int)) []T {
	if len(candidates) < 2 {
		return candidates
	}
	type entry struct {
		start, end, score, index int
		beaten                   bool
	}
	entries := make([]entry, len(candidates))
	for i := range candidates {
		start, end, score := extent(&candidates[i])
		entries[i] = entry{start, end, score, i, false}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.start-b.start, a.end-b.end, a.index-b.index) })
	var kept []T
	for i := range entries {
		a := &entries[i]
		for j := i + 1; j < len(entries) && entries[j].start+shared < a.end; j++ {
			if b := &entries[j]; b.score > a.score {
				a.beaten = true
			} else {
				b.beaten = true
			}
		}
		if !a.beaten {
			kept = append(kept, candidates[a.index])
		}
	}
	return append(candidates[:0], kept...)
}
