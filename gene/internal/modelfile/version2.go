package modelfile

// The types of this file are frozen: they are version 2 of the format.

type version2 struct {
	Version          int               `json:"version"`
	Kind             string            `json:"kind"`
	Table            int               `json:"table"`
	TableProbability float32           `json:"table_probability"`
	Selenocysteine   bool              `json:"selenocysteine"`
	Pyrrolysine      bool              `json:"pyrrolysine"`
	Trained          bool              `json:"trained"`
	Stages           stages2           `json:"stages"`
	Rules            rules2            `json:"rules"`
	Pruning          pruning2          `json:"pruning"`
	Weights          weights1          `json:"weights"`
	Organisms        []sharedOrganism1 `json:"organisms"`
	GCTables         packed            `json:"gc_tables"`   // 15 of gcTable1
	StartJudge       packed            `json:"start_judge"` // rows of 32
	GeneJudge        packed            `json:"gene_judge"`
	ReviewJudge      packed            `json:"review_judge"`
	BrokenJudge      packed            `json:"broken_judge"`
}

const (
	startMeasures2  = 51
	geneMeasures2   = 67
	reviewMeasures2 = 85
	brokenMeasures2 = 83
)

type stages2 struct {
	OwnCodes bool `json:"own_codes"`
	RNA      bool `json:"rna"`
	Families bool `json:"families"`
	Repair   bool `json:"repair"`
}

type rules2 struct {
	ShortestGene    int32         `json:"shortest_gene"`
	ShortestPartial int32         `json:"shortest_partial"`
	StartCodons     [3]string     `json:"start_codons"`
	StartShares     [3]float32    `json:"start_shares"`
	SeedMotifs      [8]seedMotif2 `json:"seed_motifs"`
	SeedBias        float32       `json:"seed_bias"`
	VoteGenes       float32       `json:"vote_genes"`
	RepeatCredit    float32       `json:"repeat_credit"`
	NestedCalls     bool          `json:"nested_calls"`
}

type seedMotif2 = struct {
	Letters string  `json:"letters"`
	Spacer  float32 `json:"spacer"`
	Spread  float32 `json:"spread"`
	Share   float32 `json:"share"`
}

type pruning2 struct {
	ScreenFloor float32 `json:"screen_floor"`
	StartMargin float32 `json:"start_margin"`
	RoughMargin float32 `json:"rough_margin"`
	JudgeFloor  float32 `json:"judge_floor"`
	Certain     float32 `json:"certain"`
	RivalShare  float32 `json:"rival_share"`
	ReadCodons  int32   `json:"read_codons"`
	SureCodons  int32   `json:"sure_codons"`
}
