package hmm

// A Corpus holds sequences to train on. Millions of short ones take little more
// memory than their symbols, and those that repeat are worked on once. The zero value is empty.
type Corpus struct {
	batches  []*batch
	seen     map[string]place // of short sequences
	added    int
	observed int
}

// batch is neighbouring sequences. The batches fix the order of all sums.
type batch struct {
	symbols []byte
	values  []float64
	entries []entry
}

type entry struct {
	number   int     // among all that were added
	copies   float64 // that were added
	from, to uint32  // in the batch's symbols or values
	isValues bool
}

type place struct{ batch, entry int32 }

const (
	// batchLength is the number of observations, about a millisecond of work, from
	// which sequences are worth a goroutine and counts of their own.
	batchLength = 1 << 16
	// Longer sequences seldom repeat, and a larger table would not stay in the cache.
	longestRepeat = 64
	mostSeen      = 1 << 17
)

// NewCorpus returns a corpus of some sequences.
func NewCorpus(sequences ...Sequence) *Corpus {
	c := new(Corpus)
	for _, x := range sequences {
		c.Add(x)
	}
	return c
}

// Add adds a sequence. It copies a short one. A long one it keeps, and says so: that must then not change.
func (c *Corpus) Add(x Sequence) (kept bool) {
	c.added++
	c.observed += x.Observed()
	mayRepeat := x.Values == nil && x.Len() <= longestRepeat
	if x.Len() == 0 {
		return false
	}
	if x.Len() >= batchLength {
		c.batches = append(c.batches, &batch{x.Symbols, x.Values, []entry{{c.added - 1, 1, 0, uint32(x.Len()), x.Values != nil}}})
		return true
	}
	if mayRepeat {
		if at, seen := c.seen[string(x.Symbols)]; seen {
			c.batches[at.batch].entries[at.entry].copies++
			return false
		}
	}
	if last := len(c.batches) - 1; last < 0 || len(c.batches[last].symbols)+len(c.batches[last].values) >= batchLength {
		c.batches = append(c.batches, new(batch))
	}
	b := c.batches[len(c.batches)-1]
	if mayRepeat && len(c.seen) < mostSeen {
		if c.seen == nil {
			c.seen = map[string]place{}
		}
		c.seen[string(x.Symbols)] = place{int32(len(c.batches) - 1), int32(len(b.entries))}
	}
	from := len(b.symbols)
	if x.Values != nil {
		from = len(b.values)
	}
	b.entries = append(b.entries, entry{c.added - 1, 1, uint32(from), uint32(from + x.Len()), x.Values != nil})
	b.symbols, b.values = append(b.symbols, x.Symbols...), append(b.values, x.Values...)
	return false
}

// Observed returns the number of observations that are not missing.
func (c *Corpus) Observed() int { return c.observed }

func (b *batch) sequence(e entry) Sequence {
	if e.isValues {
		return Sequence{Values: b.values[e.from:e.to]}
	}
	return Sequence{Symbols: b.symbols[e.from:e.to]}
}
