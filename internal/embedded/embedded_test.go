package embedded

import (
	"slices"
	"testing"
)

func TestSplitUndoesJoin(t *testing.T) {
	values := []float32{1.5, -2, 3}
	data := string(Join("test 1\n", []byte("odd"), nil, Bytes(values)))
	id, sections, err := Split("test 1\n", data)
	if err != nil || len(sections) != 3 || sections[0] != "odd" || sections[1] != "" || !slices.Equal(View[float32](&sections[2], 3), values) {
		t.Fatalf("sections %q, error %v", sections, err)
	}
	if other, _, _ := Split("test 1\n", string(Join("test 1\n", []byte("odd!")))); other == id {
		t.Errorf("two libraries share the ID %s", id)
	}
	if _, _, err := Split("test 2\n", data); err == nil {
		t.Error("another version was accepted")
	}
}
