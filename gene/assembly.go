package gene

import (
	"cmp"
	"slices"
)

// An Assembly is a set of records that may be one organism. It keeps the work
// that Mixed, Train and Call share, and serves one goroutine at a time.
type Assembly struct {
	chooser *chooser
	layouts []layout
	sample  []placedStretch
}

// NewAssembly keeps references to the records' bases. A Table in o must be 0 or one that codon.Table knows.
func NewAssembly(records []Sequence, o Options) *Assembly {
	return newChooser(builtin(), o).assemble(records)
}

func (ch *chooser) assemble(records []Sequence) *Assembly {
	a := &Assembly{chooser: ch, layouts: make([]layout, len(records))}
	const recordsPerJob = 1024
	parts := make([][]placedStretch, 1+len(records)/recordsPerJob)
	ch.crew.ranges(len(records), recordsPerJob, func(_ *workspace, from, to int) {
		var part []placedStretch
		for i := from; i < to; i++ {
			a.layouts[i].reset(records[i], ch.options.Closed)
			part = listStretches(part, &a.layouts[i])
		}
		parts[from/recordsPerJob] = part
	})
	a.sample = slices.Concat(parts...)
	sortByContent(a.sample)
	a.sample = leading(a.sample, sampleBases)
	return a
}

// leading returns the first stretches that reach a number of bases.
func leading(stretches []placedStretch, bases int) []placedStretch {
	for i, s := range stretches {
		if bases -= len(s.bases); bases <= 0 {
			return stretches[:i+1]
		}
	}
	return stretches
}

// sortByContent shuffles stretches into an order that depends on neither their place in the input nor their strand.
func sortByContent(stretches []placedStretch) {
	slices.SortFunc(stretches, func(a, b placedStretch) int {
		if a.fingerprint != b.fingerprint {
			return cmp.Compare(a.fingerprint, b.fingerprint)
		}
		if len(a.bases) != len(b.bases) {
			return len(a.bases) - len(b.bases)
		}
		for i := range a.bases {
			if order := cmp.Compare(a.base(i), b.base(i)); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Train learns a model from the records as one organism. When they are too short
// to learn from, or do not look like genes, it returns the nearest built-in models.
func (a *Assembly) Train() *Model { return modelOf(a.chooser.choose(a.sample)) }

// Disband ends the assembly's use, and gives the records it was made from the
// screening done so far, for a Caller that takes them one by one.
func (a *Assembly) Disband(records []Sequence) {
	for i := range a.layouts {
		if slices.ContainsFunc(a.layouts[i].stretches, func(s stretch) bool { return s.screenedBy != nil }) {
			records[i].screened = new(a.layouts[i])
		}
	}
	*a = Assembly{}
}

// Call returns the genes of each record.
func (a *Assembly) Call(m *Model) []Result {
	f := m.finder()
	results := make([]Result, len(a.layouts))
	a.chooser.crew.bySize(len(a.layouts), func(i int) int { return a.layouts[i].length }, func(c crew, i int) {
		l := &a.layouts[i]
		results[i] = f.call(c, l, a.chooser.options.MinProbability)
		for j := range l.stretches {
			l.stretches[j].release()
		}
	})
	return results
}
