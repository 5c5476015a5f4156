package gene

// A Caller finds genes one record at a time. It reuses its buffers, so each goroutine needs its own.
type Caller struct {
	chooser *chooser
	fixed   *finder // nil when each record chooses its own
	layout  layout
}

// NewCaller calls with a model, or, if m is nil, judges each record alone: against
// the nearest models of the built-in panel, or by training on it when it is long.
// A Table in o must be 0 or one that codon.Table knows; a model keeps its own.
func NewCaller(m *Model, o Options) *Caller {
	c := &Caller{chooser: newChooser(builtin(), o)}
	if m != nil {
		c.fixed = m.finder()
	}
	return c
}

func (c *Caller) prepare(s Sequence) *finder {
	ch := c.chooser
	c.layout.reset(s, ch.options.Closed)
	if c.fixed != nil {
		return c.fixed
	}
	ch.stretches = listStretches(ch.stretches[:0], &c.layout)
	sortByContent(ch.stretches)
	return ch.choose(leading(ch.stretches, sampleBases))
}

// Call returns the genes of a record.
func (c *Caller) Call(s Sequence) Result {
	return c.prepare(s).call(c.chooser.crew, &c.layout, c.chooser.options.MinProbability)
}

// Explain returns the same genes as Call, and what they were chosen from. The
// three log-odds of a circular record are those of the same bases read as linear.
func (c *Caller) Explain(s Sequence) Explanation {
	f, ch := c.prepare(s), c.chooser
	e := f.explain(ch.crew, &c.layout, ch.options.MinProbability)
	if s.Circular {
		c.layout.reset(Sequence{Bases: s.Bases}, ch.options.Closed)
		linear := f.explain(ch.crew, &c.layout, ch.options.MinProbability)
		e.Forward, e.Backward, e.Viterbi = linear.Forward, linear.Backward, linear.Viterbi
	}
	return e
}
