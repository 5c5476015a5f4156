package annotation

import (
	"cmp"
	"slices"

	"genewren/feature"
)

// GroupByStop gathers the candidates that are rival starts of one reading
// frame. Groups are ordered by their stop, and their members by position.
func GroupByStop(candidates []feature.Feature) [][]feature.Feature {
	byStop := func(x, y feature.Feature) int {
		return cmp.Or(x.ThreePrime()-y.ThreePrime(), int(x.Strand())-int(y.Strand()))
	}
	sorted := slices.SortedFunc(slices.Values(candidates), func(x, y feature.Feature) int {
		return cmp.Or(byStop(x, y), x.Start-y.Start, x.End-y.End)
	})
	var groups [][]feature.Feature
	for begin, end := 0, 0; begin < len(sorted); begin = end {
		for end < len(sorted) && byStop(sorted[begin], sorted[end]) == 0 {
			end++
		}
		groups = append(groups, sorted[begin:end])
	}
	return groups
}
