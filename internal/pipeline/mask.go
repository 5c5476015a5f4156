package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"genewren/annotation"
	"genewren/fasta"
	"genewren/feature"
	"genewren/internal/fileio"
)

// Mask holds regions that no gene enters, by record. Several runs may share one at once.
type Mask struct {
	file    string
	mutex   sync.Mutex
	regions *annotation.Masks
}

// NewMask takes over the regions. Messages begin with the file's name.
func NewMask(file string, regions *annotation.Masks) *Mask {
	return &Mask{file: file, regions: regions}
}

// Unused describes the records of the mask that no input has had, and tells whether that is all of them.
func (m *Mask) Unused() (all bool, err error) {
	if m == nil {
		return false, nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	unused, records := m.regions.Unused(), len(m.regions.Names())
	if len(unused) == 0 {
		return false, nil
	}
	return len(unused) == records, fmt.Errorf("%s: the input lacks %d of the mask's %s, such as %.100q", m.file, len(unused), counted(records, "record"), unused[0])
}

func (s *Settings) masksOf(record *fasta.Record) (parts []feature.Part, err error) {
	if m := s.Mask; m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		if parts, err = m.regions.Of(record.Name, len(record.Bases), record.Circular); err != nil {
			return nil, fileio.Named(m.file, err)
		}
	}
	if s.MaskLowerCase {
		parts = append(parts, record.LowerCase...)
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
