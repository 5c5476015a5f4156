package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"genewren/fasta"
	"genewren/feature"
)

// Mask holds regions that no gene enters, by record. Several runs may share one at once.
type Mask struct {
	file    string
	regions map[string][]feature.Part
	met     sync.Map // the names that some input had
}

// NewMask keeps the regions. Messages begin with the file's name.
func NewMask(file string, regions map[string][]feature.Part) *Mask {
	return &Mask{file: file, regions: regions}
}

// Unused describes the records of the mask that no input has had, and tells whether that is all of them.
func (m *Mask) Unused() (all bool, err error) {
	if m == nil {
		return false, nil
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(m.regions)), func(name string) bool {
		_, met := m.met.Load(name)
		return met
	})
	if len(names) == 0 {
		return false, nil
	}
	return len(names) == len(m.regions), fmt.Errorf("%s: the input lacks %d of the mask's %s, such as %.100q", m.file, len(names), counted(len(m.regions), "record"), slices.Min(names))
}

// of returns a record's regions. One may run past the end, and on a circle goes on from the origin.
func (m *Mask) of(record *fasta.Record) (parts []feature.Part, err error) {
	if m == nil || m.regions[record.Name] == nil {
		return nil, nil
	}
	m.met.Store(record.Name, true)
	length := len(record.Bases)
	for _, part := range m.regions[record.Name] {
		if part.Start > length {
			return nil, fmt.Errorf("%s: a region begins at %d, but %.100q has %s; was the mask made for other sequences?", m.file, part.Start, record.Name, counted(length, "base"))
		}
		if parts = append(parts, part); record.Circular && part.End > length {
			parts = append(parts, feature.Part{Start: 1, End: part.End - length})
		}
	}
	return parts, nil
}

// maskedBases counts the bases of a record that lie in at least one part.
func maskedBases(parts []feature.Part, length int) (count int) {
	if len(parts) == 0 {
		return 0
	}
	reached := 0
	for _, part := range slices.SortedFunc(slices.Values(parts), func(a, b feature.Part) int { return cmp.Compare(a.Start, b.Start) }) {
		if end := min(part.End, length); end > reached {
			count, reached = count+end-max(part.Start-1, reached), end
		}
	}
	return count
}
