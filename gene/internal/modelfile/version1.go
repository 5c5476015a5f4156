package modelfile

import (
	"fmt"

	"genewren/gene/internal/library"
)

// The types of this file are frozen: they are version 1 of the format. Their sizes are
// written out, so that a change to the live model stops at a conversion that no longer compiles.

type version1 struct {
	Version    int               `json:"version"`
	Kind       string            `json:"kind"`
	Table      int               `json:"table"`
	Trained    bool              `json:"trained"`
	Weights    weights1          `json:"weights"`
	Organisms  []sharedOrganism1 `json:"organisms"`
	GCTables   *gcTables1        `json:"gc_tables"`
	StartJudge [][32]float32     `json:"start_judge"`
	GeneJudge  [][32]float32     `json:"gene_judge"`
}

type weights1 struct {
	Gene         float32 `json:"gene"`
	NoStart      float32 `json:"no_start"`
	NoStop       float32 `json:"no_stop"`
	Coding       float32 `json:"coding"`
	Generic      float32 `json:"generic"`
	Peptide      float32 `json:"peptide"`
	Upstream     float32 `json:"upstream"`
	Early        float32 `json:"early"`
	Gap          float32 `json:"gap"`
	LatticeVote  float32 `json:"lattice_vote"`
	ContrastVote float32 `json:"contrast_vote"`
	NetworkVote  float32 `json:"network_vote"`
}

type sharedOrganism1 struct {
	Share  float32    `json:"share"`
	Tables *organism1 `json:"tables"`
}

type organism1 struct {
	Genes      float32        `json:"genes"`
	MeanCodons float32        `json:"mean_codons"`
	Coding     [4096]int8     `json:"coding"`
	Noncoding  [64]float32    `json:"noncoding"`
	Usage      [64]float32    `json:"usage"`
	StopCodons [64]float32    `json:"stop_codons"`
	Early      [4][64]float32 `json:"early_codons"`
	Contexts   [3]float32     `json:"operon_contexts"`
	Mechanisms [8]struct {
		Share       [3]float32    `json:"share"`
		Motif       [9][4]float32 `json:"motif"`
		Spacers     [36]float32   `json:"spacers"`
		StartCodons [3]float32    `json:"start_codons"`
		Before      [64]float32   `json:"triplet_before"`
	} `json:"mechanisms"`
	Contrast [24][65]int8    `json:"start_contrast"`
	Gaps     [3][441]float32 `json:"gaps"`
}

type gcTables1 [15]gcTable1

type gcTable1 struct {
	Coding    [4096]int8  `json:"coding"`
	Peptide   [4096]int8  `json:"peptide"`
	Noncoding [64]float32 `json:"noncoding"`
	Usage     [64]float32 `json:"usage"`
}

const startRows1, geneRows1 = 995, 1555

// migrate states the values that version 1 left to the program, switches off the stages that
// came later, and gives the review no weight. The protein genes stay the same. The
// judge of pseudogenes, which changes no call, is the built-in one.
func (f *version1) migrate() (*version2, error) {
	if len(f.StartJudge) != startRows1 {
		return nil, fmt.Errorf("start_judge: must be a list of %d", startRows1)
	}
	if len(f.GeneJudge) != geneRows1 {
		return nil, fmt.Errorf("gene_judge: must be a list of %d", geneRows1)
	}
	return &version2{
		Version: 2, Kind: f.Kind, Table: f.Table, TableProbability: 1, Trained: f.Trained, Weights: f.Weights, Organisms: f.Organisms,
		Rules: rules2{
			ShortestGene: 90, ShortestPartial: 60,
			StartCodons: [3]string{"ATG", "GTG", "TTG"}, StartShares: [3]float32{0.75, 0.16, 0.09},
			SeedMotifs: [8]seedMotif2{
				{"NNNNNNNNN", 18, 1000, 0.3}, {"NAAGGAGGN", 5, 2, 0.15}, {"NNAAGGANN", 5.5, 2.2, 0.15}, {"NNGAGGTGN", 4.5, 2, 0.15},
				{"GNTANAATN", 5.5, 1, 0.05}, {"NNTTTATAN", 22.5, 1.5, 0.05}, {"NTAANNTNN", 4, 3, 0.08}, {"AANNNNTAN", 24, 8, 0.07},
			},
			SeedBias: 2, VoteGenes: 300,
			NestedCalls: true,
		},
		Pruning:    pruning2{ScreenFloor: -9, StartMargin: 18, RoughMargin: 15, JudgeFloor: -7, RivalShare: 2e-3, ReadCodons: 96, SureCodons: 96},
		GCTables:   pack(f.GCTables[:]),
		StartJudge: pack(f.StartJudge), GeneJudge: pack(f.GeneJudge),
		ReviewJudge: packReview(nil), BrokenJudge: pack(library.Builtin().ForGenomes.Broken.Weights),
	}, nil
}
