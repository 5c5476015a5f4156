// Package overlap chooses among candidates that claim the same bases.
package overlap

// Resolve removes each item that shares half of the shorter's bases with an item that beats it. An item that is removed
// still removes others, so the result at one place does not depend on far ones, nor on the direction of reading.
// Items are in order of from, and span from to to-1. Scratch is memory to reuse.
func Resolve[T any](scratch *[]bool, items []T, span func(*T) (from, to int), beats func(a, b *T) bool) []T {
	if len(items) < 2 {
		return items
	}
	beaten := append((*scratch)[:0], make([]bool, len(items))...)
	*scratch = beaten
	for i := range items {
		from, to := span(&items[i])
		for j := i + 1; j < len(items); j++ {
			nextFrom, nextTo := span(&items[j])
			if nextFrom >= to {
				break
			}
			if 2*(min(to, nextTo)-nextFrom) >= min(to-from, nextTo-nextFrom) {
				beaten[i] = beaten[i] || beats(&items[j], &items[i])
				beaten[j] = beaten[j] || beats(&items[i], &items[j])
			}
		}
	}
	kept := items[:0]
	for i := range items {
		if !beaten[i] {
			kept = append(kept, items[i])
		}
	}
	return kept
}
