package gene

// A chooser settles the genetic code and the organisms for some records. It
// keeps what it compiles, and serves one goroutine.
type chooser struct {
	*library
	options  Options
	crew     crew
	withheld int // index in the panel, or -1: fitting hides a genome from itself

	screeners map[int]*screener
	scorers   map[[2]int]*scorer // by index in the panel and genetic code
	trial     stretch
	stretches []placedStretch
	picks     []pick
	finder    finder
}

type placedStretch struct {
	*stretch
	layout      *layout
	fingerprint uint64 // of its content
}

func newChooser(lib *library, o Options) *chooser {
	return &chooser{
		library: lib, options: o, crew: newCrew(o.Threads), withheld: -1,
		screeners: map[int]*screener{}, scorers: map[[2]int]*scorer{},
	}
}

func (ch *chooser) screener(table int) *screener {
	sc := ch.screeners[table]
	if sc == nil {
		sc = newScreener(ch.tables, builtinWeights, codeFor(table))
		ch.screeners[table] = sc
	}
	return sc
}

func (ch *chooser) screenAll(stretches []placedStretch, sc *screener) {
	ch.crew.bySize(len(stretches),
		func(i int) int { return len(stretches[i].bases) },
		func(c crew, i int) { sc.screen(c, stretches[i].stretch) })
}

// choose returns a finder for the stretches taken as one organism, valid until the next call.
func (ch *chooser) choose(stretches []placedStretch) *finder {
	sc := ch.screener(ch.chooseCode(stretches))
	ch.screenAll(stretches, sc)
	var usage [64]float32
	bases, support := 0, float32(0)
	for _, s := range stretches {
		s.countCodons(&usage, shortlistEnough)
		bases += min(len(s.bases), s.layout.length)
		support += s.support * smaller(1, float32(s.layout.length)/float32(len(s.bases)))
	}

	ch.finder = finder{screener: sc, blend: ch.finder.blend[:0], judges: ch.untrained}
	ch.picks = ch.shortlist(ch.picks, &usage, ch.withheld)
	for _, p := range ch.picks {
		key := [2]int{p.index, sc.code.id}
		if ch.scorers[key] == nil {
			ch.scorers[key] = sc.newScorer(&ch.panel[p.index])
		}
		ch.finder.blend = append(ch.finder.blend, blendPart{ch.scorers[key], p.share})
	}
	if bases >= leastTrainingInput && support >= leastSupport*float32(bases) {
		prior := ch.finder.blend.merge()
		if from := ch.options.Training.From; from != nil {
			prior = from.finder().blend.merge()
		} else if bases >= reseedBases {
			prior = seedFor(ch.tables, &usage)
		}
		learned := sampleOf(stretches, bases).train(ch.crew, sc, prior, ch.options.Training)
		ch.finder = finder{sc, blend{{sc.newScorer(learned), 1}}, true, ch.trained}
	}
	return &ch.finder
}

// seedFor returns the untrained organism for genes with these codons.
func seedFor(tables *gcTables, usage *[64]float32) *organism {
	return seedOrganism(&tables[gcBin(gcOf(usage))])
}

func gcOf(triplets *[64]float32) float32 {
	var strong float32
	for t, count := range triplets {
		strong += count * float32((t>>5^t>>4)&1+(t>>3^t>>2)&1+(t>>1^t)&1)
	}
	return strong / (3*sum(triplets[:]) + tiniest)
}

func sampleOf(stretches []placedStretch, bases int) *sample {
	sm := new(sample)
	for _, s := range stretches {
		sm.take(s.layout, s.stretch, float32(trainingBases)/float32(bases))
	}
	return sm
}

// listStretches appends the stretches of a layout, ready for sortByContent.
func listStretches(list []placedStretch, l *layout) []placedStretch {
	for i := range l.stretches {
		s := &l.stretches[i]
		fingerprint := uint64(len(s.bases))
		for at := range 16 {
			fingerprint = (fingerprint ^ fingerprint>>29 ^ uint64(s.base(at))) * 0x9e3779b97f4a7c15
		}
		list = append(list, placedStretch{s, l, fingerprint})
	}
	return list
}
