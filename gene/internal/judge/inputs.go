package judge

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
	StartMeasures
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
	GeneMeasures = mFollower + neighbourMeasures
)

// Both judges see the triplets from 24 bases before the start to 18 after it.
const (
	contextBefore     = 8
	contextTriplets   = 14
	contextCategories = contextTriplets * (kernel.Unknown + 1)
)

var (
	StartShape = network.Shape{Measures: StartMeasures, Categories: contextCategories}
	GeneShape  = network.Shape{Measures: GeneMeasures, Categories: contextCategories, Codons: true}
)
