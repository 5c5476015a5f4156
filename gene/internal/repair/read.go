package repair

import (
	"slices"

	"genewren/feature"
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
)

// Read returns the edits that put the genes of a record back in frame. None lies in a spared part.
func (r *Reader) Read(t parallel.Threads, l *orf.Layout, spared []feature.Part) *Edits {
	var windows []window
	for i := range l.Stretches {
		windows = appendWindows(windows, &l.Stretches[i], windowBases)
	}
	found := make([][]edit, len(windows))
	t.Each(len(windows), func(_ parallel.Threads, i int) { found[i] = r.readWindow(l, windows[i]) })
	return newEdits(slices.Concat(found...), spared, l.Length)
}

// readWindow sees some bases beyond a window, and returns the edits within it.
func (r *Reader) readWindow(l *orf.Layout, core window) (edits []edit) {
	s := core.stretch
	_, first := core.place(l, core.from)
	if _, last := core.place(l, core.to-1); !first && !last && core.to-core.from < l.Length {
		return nil
	}
	w := window{s, max(0, core.from-windowMargin), min(len(s.Bases), core.to+windowMargin)}
	c := chains.Get()
	defer chains.Put(c)
	c.load(w, r.models[0].screener.Code)
	m := r.modelFor(c)
	if !c.run(m) {
		return nil
	}
	stops := r.stops(m)
	var support float32
	add := func(at int32, kind editKind) {
		if at := w.from + int(at); core.from <= at && at < core.to {
			if at, owned := core.place(l, at); owned {
				edits = append(edits, edit{at: at, kind: kind, support: support})
			}
		}
	}
	c.decode(stops, func(strand int, codons []int32) {
		support = 0
		for _, at := range codons {
			support += c.nodes[at].inGene(strand, c.scales[at/block])
		}
		support /= float32(len(codons))
		for i, at := range codons {
			triplet := c.stretch.Strands[0].At(at)
			if strand == 1 {
				triplet = orf.Opposite(triplet)
			}
			if stops>>triplet&1 != 0 {
				add(at+1, blank)
			}
			if i > 0 && codons[i-1] == at+2 {
				add(at+2, double)
			} else if i > 0 && codons[i-1] == at+4 {
				add(at+3, drop)
			}
		}
	})
	return edits
}
