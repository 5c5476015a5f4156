package hmm

import "sync"

// Posterior gives the distribution of the state at any position of a sequence,
// given all of it. It keeps two rows a block and recomputes the rest on demand.
// It is safe for concurrent use, and the order of requests changes no result.
type Posterior struct {
	engine            *Engine
	x                 Sequence
	logLikelihood     float64
	forward, backward checkpoints

	// Forward checkpoints are made as they are needed, so a reader that goes from
	// first to last gets them from work that it does anyway.
	mutex sync.Mutex
	known int // blocks that have one
}

// Posterior prepares the posterior of x, which it keeps. Its error is an *ImpossibleError.
func (e *Engine) Posterior(x Sequence) (*Posterior, error) {
	p := &Posterior{engine: e, x: x, forward: e.newCheckpoints(x), backward: e.newCheckpoints(x)}
	if p.logLikelihood = e.pass(e.backward, x, &p.backward); impossible(p.logLikelihood) {
		return nil, e.whyImpossible(x)
	}
	if e.usesWords(x) {
		e.pass(e.forward, x, &p.forward)
		p.known = e.blocks(x)
	} else if x.Len() > 0 {
		p.forward.put(0, e.start(e.forward))
		p.known = 1
	}
	return p, nil
}

// LogLikelihood returns log P(x).
func (p *Posterior) LogLikelihood() float64 { return p.logLikelihood }

// enter loads block j and returns its checkpoints.
func (p *Posterior) enter(w *workspace, j int) (forward, backward carry) {
	p.mutex.Lock()
	for ; p.known <= j; p.known++ {
		c := p.forward.get(p.known - 1).clone()
		w.load(p.x, p.known-1, true)
		w.advance(w.forward, &c, false)
		p.forward.put(p.known, c)
	}
	p.mutex.Unlock()
	w.load(p.x, j, true)
	return p.forward.get(j), p.backward.get(j)
}

// lacks reports whether block j is the next to need a forward checkpoint, and
// gives it c if that is not nil.
func (p *Posterior) lacks(j int, c *carry) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	lacking := j == p.known && j < p.engine.blocks(p.x)
	if lacking && c != nil {
		p.forward.put(j, *c)
		p.known++
	}
	return lacking
}

// owned returns the number of positions in block j that no later block has.
func (p *Posterior) owned(j int) int {
	if j == p.engine.blocks(p.x)-1 {
		return p.x.Len() - j*p.engine.blockLength
	}
	return p.engine.blockLength
}

// smooth fills gamma with a padded row for each position that block j owns, and
// w.rows with the forward and the backward rows. It returns false if those are logarithms.
func (p *Posterior) smooth(w *workspace, j int, gamma []float64) (scaled bool) {
	forward, backward := p.enter(w, j)
	var next *carry
	if p.lacks(j+1, nil) {
		next = new(forward.clone())
	}
	last, owned := w.block.Len()-1, p.owned(j)
	forwardScaled := w.sweepScaled(w.forward, &w.rows[0], forward.logs, next)
	scaled = forwardScaled && w.sweepScaled(w.backward, &w.rows[1], backward.logs, nil) &&
		combine(gamma[:owned*w.width], w.rows[0].after, w.rows[1].before[(last+1-owned)*w.width:], w.width) >= smallestNormaliser
	if !scaled {
		p.smoothInLogs(w, j, gamma)
	}
	if next != nil { // to the bit what advance would give
		if !forwardScaled {
			next.set(w.live(w.rows[0].before, last), 0)
		}
		p.lacks(j+1, next)
	}
	return scaled
}

func (p *Posterior) smoothInLogs(w *workspace, j int, gamma []float64) {
	p.sweepBothInLogs(w, j)
	last := w.block.Len() - 1
	for i := range p.owned(j) {
		row := w.live(gamma, i)
		copy(row, w.live(w.rows[0].after, i))
		addTo(row, w.live(w.rows[1].before, last-i))
		softMax(row)
	}
}

func (p *Posterior) sweepBothInLogs(w *workspace, j int) {
	w.sweepLogs(w.forward, &w.rows[0], p.forward.get(j).logs)
	w.sweepLogs(w.backward, &w.rows[1], p.backward.get(j).logs)
}

// eachBlock calls visit for the blocks that hold the positions from from up to
// to. It passes the range within the block, and where that begins within the whole.
func (p *Posterior) eachBlock(from, to int, visit func(w *workspace, j, first, end, at int)) {
	if from < 0 || to > p.x.Len() {
		panic("hmm: positions outside the sequence")
	}
	w := p.engine.borrow()
	defer w.release()
	last := w.blocks(p.x) - 1
	for position := from; position < to; {
		j := min(position/w.blockLength, last)
		origin := j * w.blockLength
		end := min(to, origin+p.owned(j))
		visit(w, j, position-origin, end-origin, position-from)
		position = end
	}
}

// Fill sets gamma[(i-from)*states+k] to P(state k at i | x), for the positions
// i from from up to, but without, to.
func (p *Posterior) Fill(gamma []float64, from, to int) {
	p.eachBlock(from, to, func(w *workspace, j, first, end, at int) {
		if w.width == w.states && end-first == p.owned(j) {
			p.smooth(w, j, gamma[at*w.states:])
			return
		}
		p.smooth(w, j, w.gamma)
		for i := first; i < end; i++ {
			copy(gamma[(at+i-first)*w.states:], w.live(w.gamma, i))
		}
	})
}

// Path returns the likeliest state of each position taken alone. Unlike the
// Viterbi path, it may hold a transition that the model forbids.
func (p *Posterior) Path() []byte {
	path := make([]byte, p.x.Len())
	p.eachBlock(0, len(path), func(w *workspace, j, first, end, at int) {
		p.smooth(w, j, w.gamma)
		for i := first; i < end; i++ {
			path[at+i-first] = byte(argMax(w.live(w.gamma, i)))
		}
	})
	return path
}

// FillTables is Fill for the intermediate values, each of which may be nil: the
// tables of Plain.Forward and Plain.Backward, and xi, which takes P(state k at
// i, state l at i+1 | x) at [((i-from)*states+k)*states+l]. The last position
// of the sequence has no such pair and leaves xi as it was.
func (p *Posterior) FillTables(forward, backward, xi []float64, from, to int) {
	p.eachBlock(from, to, func(w *workspace, j, first, end, at int) {
		f, b := p.enter(w, j)
		p.sweepBothInLogs(w, j)
		states, last := w.states, w.block.Len()-1
		for i := first; i < end; i, at = i+1, at+1 {
			for k := range states {
				if forward != nil {
					forward[at*states+k] = w.live(w.rows[0].after, i)[k] + f.offset
				}
				if backward != nil {
					backward[at*states+k] = w.live(w.rows[1].before, last-i)[k] + b.offset
				}
			}
			if xi != nil && i < last {
				w.pairInLogs(xi[at*states*states:][:states*states], i)
			}
		}
	})
}

// pairInLogs sets xi for a position of the block, from rows of logarithms.
func (w *workspace) pairInLogs(xi []float64, i int) {
	w.plain.pairPosterior(xi, w.live(w.rows[0].after, i), w.live(w.rows[1].after, w.block.Len()-2-i))
}
