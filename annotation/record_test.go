package annotation

import (
	"bytes"
	"testing"

	"genewren/feature"
)

func TestSharesOfARecordJoinToItsText(t *testing.T) {
	records, _ := everything(fixture())
	// A gene that begins between the parts of another has its row between theirs.
	records = append(records, &Record{Name: "nested", Table: 11, Bases: bytes.Repeat([]byte("GCA"), 40), Genes: []Gene{
		{feature.Feature{Span: feature.Span{Start: 1, End: 91}, Split: []feature.Part{{Start: 1, End: 60}, {Start: 62, End: 91}}}, 1},
		{feature.Feature{Span: feature.Span{Start: 31, End: 120}}, 2},
	}})
	o := Options{LocusTag: "ABC", Precision: 2}
	divided := 0
	for _, format := range []Format{GFF3(o), GenBank(o), FeatureTable(o), BED(o), TSV(o), Contigs(o), Proteins(o), Nucleotides(o), RNA(o)} {
		if !format.Divisible {
			continue
		}
		for _, record := range records {
			for genes := 1; genes <= 3; genes++ {
				var shares []*Record
				for _, share := range record.Divide(genes) {
					shares = append(shares, &share)
				}
				if divided += len(shares) - 1; render(format, shares...) != render(format, record) {
					t.Fatalf("%s of %s in shares of %d:\n%s", format.Name, record.Name, genes, render(format, shares...))
				}
			}
		}
	}
	if divided == 0 {
		t.Error("no record was divided")
	}
}
