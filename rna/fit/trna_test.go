package main

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"genewren/fasta"
	"genewren/internal/dataset"
	"genewren/rna/internal/sites"
)

func TestTemplatesMarkEachSiteTwice(t *testing.T) {
	templates := tmRNATemplates[:]
	for _, plan := range foldPlans {
		templates = append(templates, plan.template)
	}
	for _, template := range templates {
		marks := strings.Join(template.marks, "")
		for _, mark := range marks {
			if strings.Count(marks, string(mark)) != 2 {
				t.Errorf("%s: %c is not there twice", marks, mark)
			}
		}
		for i, block := range template.marks {
			if len(block) != len(template.consensus[i]) {
				t.Errorf("%s and %s differ in length", block, template.consensus[i])
			}
		}
	}
}

func TestFitStartsFromTheTextbook(t *testing.T) {
	records, err := fasta.ReadFile("../../examples/ctrachomatis.fna.gz")
	if err != nil {
		t.Fatal(err)
	}
	genomes := []*dataset.Genome{{Records: [][]byte{records[0].Bases}}}
	likely := func(examples []*trnaExample) (kept []*trnaExample, total int) {
		for _, e := range examples {
			if e.Score >= trnaRounds[0] {
				kept, total = append(kept, e), total+e.Score
			}
		}
		return kept, total
	}
	first, before := likely(findTRNAs(estimateTRNA(nil), genomes))
	model := estimateTRNA(first)
	second, after := likely(findTRNAs(model, genomes))
	if len(first) < 35 || len(second) != 37 || after < before+37*10*sites.Bit {
		t.Errorf("%d tRNA genes score %d under the textbook, and then %d score %d", len(first), before, len(second), after)
	}
	if *model != *estimateTRNA(first) {
		t.Error("two fits differ")
	}

	genes := findTmRNAs(estimateTmRNA(nil), genomes)
	if again := findTmRNAs(estimateTmRNA(genes), genomes); len(genes) != 1 || len(again) != 1 || again[0].Score <= genes[0].Score {
		t.Errorf("tmRNA: %+v, and then %+v", genes, again)
	}
}

func TestCalibrationRecoversACurve(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(1, 1)), sites.Calibration{Even: 30, Slope: 0.2}
	outcomes := make([]outcome, 20_000)
	for i := range outcomes {
		score := rng.IntN(70 * sites.Bit)
		outcomes[i] = outcome{score, rng.Float64() < want.Probability(score)}
	}
	if got := fitCalibration(outcomes); math.Abs(float64(got.Even-want.Even)) > 0.5 || math.Abs(float64(got.Slope-want.Slope)) > 0.01 {
		t.Errorf("%+v, want %+v", got, want)
	}
}
