package overlap

import (
	"slices"
	"testing"
)

func TestResolve(t *testing.T) {
	type item struct{ from, to, score int }
	items := []item{{0, 10, 3}, {5, 15, 2}, {10, 20, 1}, {16, 30, 9}, {40, 50, 4}, {40, 50, 4}}
	got := Resolve(new([]bool), items, func(i *item) (int, int) { return i.from, i.to }, func(a, b *item) bool { return a.score > b.score })
	if want := []item{{0, 10, 3}, {16, 30, 9}, {40, 50, 4}, {40, 50, 4}}; !slices.Equal(got, want) {
		t.Errorf("kept %v, want %v", got, want)
	}
}
