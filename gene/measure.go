package gene

import (
	"genewren/gene/internal/kernel"
	"genewren/gene/internal/network"
)

// What is known about the organism and the stretch; both judges see these.
const (
	mConstant = iota
	mTraining
	mGenomeGC
	mShineDalgarno
	mLeaderless
	mTATA
	mStretchLength
	mSupport
	mMeanLength
	mCodonBias
	// What both judges see of one candidate.
	mLength
	mGC
	mNoStart
	mNoStop
	mGTG
	mTTG
	mStartCodon
	mUpstream
	mEarly
	mContrast
	mShare
	mOverlapsStop
	mFollowsClosely
	mUpstreamGC
	mDownstreamGC
	mRoomUpstream
	mNeighbour                                      // neighbourMeasures of them
	mSeedMotif     = mNeighbour + neighbourMeasures // one for each mechanism but the first
	sharedMeasures = mSeedMotif + kernel.Lanes - 1
)

const neighbourMeasures = 6

// What only the judge of starts sees: the candidate against its rivals.
const (
	mWeightLead = sharedMeasures + iota
	mGapLead
	mOwnLead
	mGenericLead
	mPeptideLead
	mLongest
	mShortening
	mShorteningShare
	mToLonger
	mToShorter
	mToFrameBegin
	mRivalOpen
	startMeasures
)

// What only the judge of genes sees.
const (
	mLogOdds = sharedMeasures + iota
	mLogOddsNear
	mWeight
	mOwn
	mGeneric
	mPeptide
	mOwnRate
	mTypicality
	mRegionGC
	mGenericRate
	mPeptideRate
	mStopCodon
	mShort
	mFrameShare
	mOverlapped
	mOtherFrame  // five of them
	mRunOn       = mOtherFrame + 5
	mRunIn       = mRunOn + 1
	mFollower    = mRunIn + 1 // neighbourMeasures of them
	geneMeasures = mFollower + neighbourMeasures
)

// Both judges see the triplets from 24 bases before the start to 18 after it.
const (
	contextBefore     = 8
	contextTriplets   = 14
	contextCategories = contextTriplets * (kernel.Unknown + 1)
)

var (
	startShape = network.Shape{Measures: startMeasures, Categories: contextCategories}
	geneShape  = network.Shape{Measures: geneMeasures, Categories: contextCategories, Codons: true}
)

// squash is about x near 0 and grows like a logarithm.
func squash(x float32) float32 {
	if x < 0 {
		return -ln(1 - x)
	}
	return ln(1 + x)
}

// A measurer describes the candidates of a stretch whose posteriors are set.
type measurer struct {
	*finder
	s       *stretch
	setting [mLength]float32
	likely  []placedGene // in the order of s.orfs
}

// placedGene is an orf with a posterior above a half, at its likeliest start.
type placedGene struct {
	orf, left, right int32
	strand           uint8
}

func (f *finder) newMeasurer(s *stretch, likely []placedGene) measurer {
	m := measurer{finder: f, s: s, likely: likely[:0]}
	for i := range s.orfs {
		if o := &s.orfs[i]; o.posterior > 0.5 {
			left, right := s.place(o, s.starts[o.best].at)
			m.likely = append(m.likely, placedGene{int32(i), left, right, o.strand})
		}
	}
	m.setting[mConstant] = 1
	if f.trained {
		m.setting[mTraining] = ln(smaller(f.blend[0].Genes, 1500)+1) / 4
	}
	for _, part := range f.blend {
		share := func(lane int) float32 { return 2 * part.share * part.Mechanisms[lane].Share[leadsOperon] }
		m.setting[mGenomeGC] += part.share * (part.gc - 0.5) * 8
		m.setting[mShineDalgarno] += share(1) + share(2) + share(3)
		m.setting[mLeaderless] += share(4)
		m.setting[mTATA] += share(5)
		m.setting[mCodonBias] += part.share * 4 * part.typicalRate
		m.setting[mMeanLength] += part.share * (part.MeanCodons - typicalCodons) / 100
	}
	// These two tell a fragment, and noise, from the rest. They level off so that they cannot tell genomes apart.
	m.setting[mStretchLength] = ln(smaller(float32(s.length()), 20_000)/2000) / 2
	m.setting[mSupport] = squash(clamp(1000*s.support/float32(s.length()), 0, 20)) - 2
	return m
}

// surroundings are the likely genes next to an orf, on its own strand's coordinates.
type surroundings struct {
	leader, follower neighbour
}

type neighbour struct {
	edge              int32 // its end that faces the orf
	found, sameStrand bool
}

// surround finds the likely genes whose middles are nearest on each side of the orf's likeliest candidate.
// near is where orf would stand in m.likely.
func (m *measurer) surround(index, near int) (around surroundings, overlapped int32) {
	o := &m.s.orfs[index]
	left, right := m.s.place(o, m.s.starts[o.best].at)
	var before, after neighbour
	for _, g := range m.likely[max(0, near-3):min(len(m.likely), near+4)] {
		if int(g.orf) == index {
			continue
		}
		overlapped += max(0, min(right, g.right)-max(left, g.left))
		if g.left-left < right-g.right {
			if !before.found || g.right > before.edge {
				before = neighbour{g.right, true, g.strand == o.strand}
			}
		} else if !after.found || g.left < after.edge {
			after = neighbour{g.left, true, g.strand == o.strand}
		}
	}
	if !after.found {
		after.edge = m.s.length()
	}
	if o.strand == 0 {
		return surroundings{before, after}, overlapped
	}
	before.edge, after.edge = m.s.length()-before.edge, m.s.length()-after.edge
	return surroundings{after, before}, overlapped
}

func (n neighbour) measure(x []float32, distance int32) {
	d := float32(distance)
	x[0], x[1] = flag(n.found && n.sameStrand), flag(n.found && !n.sameStrand)
	x[2] = squash(clamp(d, 0, 2000)/20) / 2
	x[3] = squash(clamp(-d, 0, 500) / 10)
	x[4] = x[0] * flag(distance == -4 || distance == -1)
	x[5] = x[0] * flag(-8 <= distance && distance <= 20)
}

// judged is the room for one network input.
type judged struct {
	measures [max(startMeasures, geneMeasures)]float32
	context  [contextTriplets]uint16
}

func (m *measurer) measureCandidate(into *judged, o *orf, st *start, leader neighbour) {
	x, strand := &into.measures, &m.s.strands[o.strand]
	*x = [len(x)]float32{}
	copy(x[:], m.setting[:])
	x[mLength] = ln(float32(o.stop-st.at) / 400)
	gc := strand.gc(st.at, o.stop)
	x[mGC] = (gc-0.5)*8 - x[mGenomeGC]
	x[mNoStart], x[mNoStop] = flag(st.open), flag(o.open)
	x[mShare] = ln(st.share+1e-6) / 4
	leader.measure(x[mNeighbour:], st.at-leader.edge)
	if st.open {
		for i := range into.context {
			into.context[i] = uint16(i*(kernel.Unknown+1) + kernel.Unknown)
		}
		return
	}
	kind := startKind(strand.at(st.at))
	st.contrast = m.blend.scoreContrast(strand, st)
	x[mGTG], x[mTTG] = flag(kind == 1), flag(kind == 2)
	x[mStartCodon], x[mUpstream], x[mEarly] = st.startCodon/2-1.5, st.upstream/3, st.early/3
	x[mContrast] = st.contrast / 2
	x[mOverlapsStop], x[mFollowsClosely] = flag(st.context == overlapsStop), flag(st.context == followsClosely)
	if st.at >= 20 {
		x[mUpstreamGC] = (strand.gc(max(0, st.at-60), st.at) - gc) * 6
	}
	x[mDownstreamGC] = (strand.gc(st.at, st.at+36) - gc) * 6
	x[mRoomUpstream] = 1 - smaller(float32(st.at), 45)/45

	var odds kernel.Vector
	kernel.MotifOdds(&odds, m.seedMotifs(o.bin), strand.upstreamOf(st.at))
	for lane := 1; lane < kernel.Lanes; lane++ {
		x[mSeedMotif+lane-1] = ln(odds[lane]+0.1) / 2
	}
	triplets := strand.between(st.at-3*contextBefore, st.at+3*(contextTriplets-contextBefore))
	for i := range into.context {
		into.context[i] = uint16(i*(kernel.Unknown+1)) + uint16(triplets[3*i])
	}
}

// measureStart describes one of the rivals of an orf, which run from the shortest to the longest.
func (m *measurer) measureStart(into *judged, o *orf, rivals []*start, which int, around *surroundings) network.Input {
	st, best, longest := rivals[which], &m.s.starts[o.best], rivals[len(rivals)-1]
	m.measureCandidate(into, o, st, around.leader)
	x := &into.measures
	x[mWeightLead] = (st.weight - best.weight) / 4
	x[mGapLead] = (ln(st.share/best.share) - (st.weight - best.weight)) / 2
	x[mOwnLead] = squash((st.own - best.own) / 3)
	x[mGenericLead] = squash((st.generic - best.generic) / 3)
	x[mPeptideLead] = squash((st.peptide - best.peptide) / 3)
	x[mLongest] = flag(st == longest)
	x[mShortening] = squash(float32(st.at-longest.at) / 30)
	x[mShorteningShare] = 3 * float32(st.at-longest.at) / float32(o.stop-longest.at)
	x[mToLonger], x[mToShorter] = 2, 2
	if which+1 < len(rivals) {
		x[mToLonger] = smaller(2, squash(float32(st.at-rivals[which+1].at)/15))
	}
	if which > 0 {
		x[mToShorter] = smaller(2, squash(float32(rivals[which-1].at-st.at)/15))
	}
	x[mToFrameBegin] = squash(float32(st.at-o.begin) / 30)
	x[mRivalOpen] = flag(longest.open)
	return network.Input{Measures: x[:startMeasures], Categories: into.context[:]}
}

// measureGene describes an orf at its likeliest start.
func (m *measurer) measureGene(into *judged, o *orf, around *surroundings, overlapped int32) network.Input {
	st, strand := &m.s.starts[o.best], &m.s.strands[o.strand]
	m.measureCandidate(into, o, st, around.leader)
	x := &into.measures
	codons := float32(o.stop-st.at) / 3
	x[mLogOdds], x[mLogOddsNear] = o.logOdds/6, clamp(o.logOdds/3, -1.5, 1.5)
	x[mWeight] = squash(st.weight / 4)
	x[mOwn], x[mGeneric], x[mPeptide] = squash(st.own/8), squash(st.generic/8), squash(st.peptide/8)
	x[mOwnRate], x[mGenericRate], x[mPeptideRate] = 4*st.own/codons, 4*st.generic/codons, 6*st.peptide/codons
	x[mTypicality] = squash((x[mOwnRate] - m.setting[mCodonBias]) * codons / 32)
	x[mRegionGC] = (strand.gc(max(0, st.at-600), min(m.s.length(), o.stop+600))-0.5)*8 - x[mGenomeGC]
	if !o.open {
		x[mStopCodon] = m.blend[0].stop[strand.at(o.stop)] - 3
	}
	x[mShort] = 40 / codons
	x[mFrameShare] = ln(float32(o.stop-o.begin) / float32(o.stop-st.at))
	x[mOverlapped] = 2 * smaller(1, float32(overlapped)/(3*codons))
	around.follower.measure(x[mFollower:], around.follower.edge-o.end())

	// A long gene is judged by its middle.
	windows := min(int(o.stop-st.at)/3-kernel.Span, readCodons)
	from := st.at + 3 + (o.stop-st.at-3*int32(windows+kernel.Span))/6*3
	to := from + 3*int32(windows+kernel.Span-2)
	for shift := int32(0); shift < 3; shift++ {
		if shift > 0 {
			x[mOtherFrame+2+shift] = m.codingRate(o.strand, from+shift, to)
		}
		x[mOtherFrame+shift] = m.codingRate(1-o.strand, m.s.length()-to+shift, m.s.length()-from-2)
	}
	x[mRunOn] = m.codingRate(o.strand, o.stop+3, o.stop+93)
	x[mRunIn] = m.codingRate(o.strand, max(st.at-90, st.at%3), st.at)
	return network.Input{
		Measures: x[:geneMeasures], Categories: into.context[:],
		Triplets: strand.between(from, from+int32(kernel.FrameLength(windows))), Windows: windows,
	}
}

// codingRate is the organism's coding score for each codon of any frame, stops and all, shrunk when it is short.
func (m *measurer) codingRate(strand uint8, from, to int32) float32 {
	if to = min(to, m.s.length()-2); to-from < 12 {
		return 0
	}
	return float32(scoreCodons(&m.blend[0].Coding, m.s.strands[strand].between(from, to))) * (12.0 / scoreScale) / float32(to-from+15)
}
