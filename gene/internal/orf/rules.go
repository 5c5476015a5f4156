package orf

// Rules are the settings that shape a call and are not fitted. They are saved with a model, so
// that a better value here leaves its genes as they were. They never change, and are compared by address.
type Rules struct {
	Weights Weights

	ShortestGene    int32 // bases, with the stop codon; at least LeastGeneBases
	ShortestPartial int32 // bases; at least LeastStretchBases
	StartCodons     [StartKinds]uint8
	StartShares     [StartKinds]float32 // of annotated genes

	// SeedMotifs are the textbook start signals that the judges look for and training begins with.
	SeedMotifs [SeedCount]SeedMotif
	SeedBias   float32 // added to the frequency of a seed's letter
	VoteGenes  float32 // at which an organism counts as half trained

	Pruning Pruning

	RepeatCredit float32 // least log-odds of a codon in the repeats of a long gene; 0 gives none
	NestedCalls  bool    // a gene may be called inside another
}

// SeedCount is the number of ways to mark a start, of which the first has no motif.
const SeedCount = 8

// A SeedMotif is a start signal before training.
type SeedMotif = struct {
	Letters        string  // nine of A, C, G, T and N
	Spacer, Spread float32 // mean and standard deviation of its distance from the start codon, in bases
	Share          float32 // of genes
}

// Weights join the terms of a candidate. Powers below 1 discount evidence that the model counts as independent and is not.
type Weights = struct {
	Gene     float32 // log-odds of any gene, with a distant neighbour
	NoStart  float32 // the same for one that lacks its start, before the length term
	NoStop   float32 // added for one that lacks only its stop
	Coding   float32 // power
	Generic  float32 // log-odds that a gene follows the GC tables and not its organism
	Peptide  float32 // that it follows only their amino acids
	Upstream float32 // power
	Early    float32 // power
	Gap      float32 // power

	// The votes on a start when the organism is fully trained. Untrained, the lattice and the network count 1 each.
	LatticeVote, ContrastVote, NetworkVote float32
}

// Pruning says which candidates are not worth the next stage. The floors and margins are log-odds.
type Pruning = struct {
	ScreenFloor float32 // least weight by the GC tables
	StartMargin float32 // below the best start of the same orf
	RoughMargin float32 // below the best rough parse
	JudgeFloor  float32 // of an orf's posterior
	Certain     float32 // weight from which a gene that a trained lattice is sure of needs no judge; 0 judges all
	RivalShare  float32 // of a start in its orf's posterior
	ReadCodons  int32   // of a gene, that the judge reads
	SureCodons  int32   // the same, of a long gene that the lattice is sure of
}

// BuiltinRules are those of every new model. docs/method.md says how "searched" values were found.
var BuiltinRules = &Rules{
	// All searched. The votes are scaled so that start_probability is calibrated on the verified starts.
	Weights: Weights{
		Gene: -6.8, NoStart: 0.2, NoStop: 0.3, Coding: 0.52, Generic: -2.2, Peptide: -3.4, Upstream: 1, Early: 0.33, Gap: 0.7,
		LatticeVote: 0.75, ContrastVote: 0.95, NetworkVote: 0.2,
	},
	ShortestGene:    90, // under 1 in 1,000 annotated genes is shorter
	ShortestPartial: 60, // chosen
	// Other codons begin about 1 in 250 annotated genes.
	StartCodons: [StartKinds]uint8{atg, gtg, ttg},
	StartShares: [StartKinds]float32{0.75, 0.16, 0.09},
	SeedMotifs: [SeedCount]SeedMotif{
		{"NNNNNNNNN", 18, 1000, 0.3},
		{"NAAGGAGGN", 5, 2, 0.15},      // Shine-Dalgarno site
		{"NNAAGGANN", 5.5, 2.2, 0.15},  // its 5' part
		{"NNGAGGTGN", 4.5, 2, 0.15},    // its 3' part
		{"GNTANAATN", 5.5, 1, 0.05},    // -10 box of a leaderless gene
		{"NNTTTATAN", 22.5, 1.5, 0.05}, // archaeal TATA box
		{"NTAANNTNN", 4, 3, 0.08},      // AT-rich leader
		{"AANNNNTAN", 24, 8, 0.07},     // distant signal
	},
	SeedBias:     2,   // searched
	VoteGenes:    300, // chosen
	RepeatCredit: 1.2, // more than any frame earns from a table
	// Chosen, and then checked together: looser values gain no accuracy.
	Pruning: Pruning{
		ScreenFloor: -9, StartMargin: 18, RoughMargin: 9, JudgeFloor: -5, Certain: 17,
		RivalShare: 0.017, ReadCodons: 96, SureCodons: 24,
	},
}

// ReadBases is the longest record that counts as a short read.
const ReadBases = 300

// ReadRules are those of a short read that is judged alone. Its few codons cannot
// lift a candidate far, so these margins, which were searched, cost under 1% more errors.
var ReadRules = func() *Rules {
	r := *BuiltinRules
	p := &r.Pruning
	p.ScreenFloor, p.RoughMargin, p.JudgeFloor, p.RivalShare = -4.5, 4.5, -3.5, 0.02
	return &r
}()
