package kernel

const (
	// Lanes is the number of motifs scored at once.
	Lanes = 8
	// Spacers is the number of distances tried between a motif and its anchor.
	Spacers = 36
	// MotifTriplets is a motif's width in triplets.
	MotifTriplets = 3
	// Unknown is the triplet that stands for positions outside the sequence.
	Unknown = 64
	// WindowLength is the number of triplet positions that a motif search reads.
	WindowLength = Spacers + 3*(MotifTriplets-1)
)

// Vector holds one value for each motif.
type Vector [Lanes]float32

// Motifs holds factors, or expected counts, for several motifs side by side.
type Motifs struct {
	Triplets [MotifTriplets][Unknown + 1]Vector
	Offsets  [Spacers]Vector // by the motif's first position in the window
}

// Window holds the triplet that begins at each position; none is above Unknown.
type Window [WindowLength]uint8

func (m *Motifs) term(w *Window, offset, lane int) float32 {
	return m.Triplets[0][w[offset]][lane] * m.Triplets[1][w[offset+3]][lane] * m.Triplets[2][w[offset+6]][lane] * m.Offsets[offset][lane]
}

func motifOddsGo(odds *Vector, m *Motifs, w *Window) {
	*odds = Vector{}
	for offset := range Spacers {
		for lane := range Lanes {
			odds[lane] += m.term(w, offset, lane)
		}
	}
}

func motifCountsGo(counts, m *Motifs, w *Window, scale *Vector) {
	for offset := range Spacers {
		for lane := range Lanes {
			share := m.term(w, offset, lane) * scale[lane]
			counts.Offsets[offset][lane] += share
			for t := range MotifTriplets {
				counts.Triplets[t][w[offset+3*t]][lane] += share
			}
		}
	}
}

// MotifOdds sums each motif's product of factors over all offsets in the window.
func MotifOdds(odds *Vector, m *Motifs, w *Window) {
	if useAssembly {
		motifOddsAssembly(odds, m, w)
	} else {
		motifOddsGo(odds, m, w)
	}
}

// MotifCounts adds each product, times its motif's scale, to the count of every factor in it.
func MotifCounts(counts, m *Motifs, w *Window, scale *Vector) {
	if useAssembly {
		motifCountsAssembly(counts, m, w, scale)
	} else {
		motifCountsGo(counts, m, w, scale)
	}
}
