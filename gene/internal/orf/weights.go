package orf

// Weights join the terms of a candidate. They are saved with a model.
type Weights struct {
	Gene     float32 `json:"gene"`
	NoStart  float32 `json:"no_start"`
	NoStop   float32 `json:"no_stop"`
	Coding   float32 `json:"coding"`
	Generic  float32 `json:"generic"`
	Peptide  float32 `json:"peptide"`
	Upstream float32 `json:"upstream"`
	Early    float32 `json:"early"`
	Gap      float32 `json:"gap"`

	LatticeVote  float32 `json:"lattice_vote"`
	ContrastVote float32 `json:"contrast_vote"`
	NetworkVote  float32 `json:"network_vote"`
}

var BuiltinWeights = Weights{
	geneWeight, noStartWeight, noStopWeight, CodingPower, genericWeight, peptideWeight, upstreamPower, earlyPower, gapPower,
	latticeVote, contrastVote, networkVote,
}

// TypicalStartCodons is the rough share of ATG, GTG and TTG in annotated genomes.
var TypicalStartCodons = [StartKinds]float32{0.75, 0.16, 0.09}
