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
	stops := [2]uint64{r.stops(m)} // as each strand's read on strand 0
	for stop := range uint8(64) {
		stops[1] |= stops[0] >> stop & 1 << orf.Opposite(stop)
	}
	add := func(at int32, kind editKind) {
		if at := w.from + int(at); core.from <= at && at < core.to {
			if at, owned := core.place(l, at); owned {
				edits = append(edits, edit{at: at, kind: kind})
			}
		}
	}
	c.decode(stops[0], func(strand int, codons []int32) {
		first, triplets, nodes, scales := len(edits), c.stretch.Strands[0].Between(0, int32(c.bases)), c.nodes, c.scales
		support, stops, next := float32(0), stops[strand&1], codons[0]+3
		for _, at := range codons {
			support += nodes[at].inGene(strand&1, scales[uint32(at)/block])
			if stops>>(triplets[at]%64)&1 != 0 {
				add(at+1, blank)
			}
			if next == at+2 {
				add(at+2, double)
			} else if next == at+4 {
				add(at+3, drop)
			}
			next = at
		}
		for i := range edits[first:] {
			edits[first+i].support = support / float32(len(codons))
		}
	})
	return edits
}
