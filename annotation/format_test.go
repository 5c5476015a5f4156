package annotation

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"genewren/feature"
)

func TestLayouts(t *testing.T) {
	records := fixture()
	draft, draftMinus, ring, ringMinus := records[0], records[1], records[2], records[3]
	plain, tagged := Options{Precision: 2}, Options{Prefix: "s1.", LocusTag: "ABC"}
	for _, c := range []struct {
		format Format
		record *Record
		want   string
	}{
		{GFF3(plain), draft, "##gff-version 3\n##sequence-region draft 1 760\n" +
			"draft\tgenewren\tCDS\t2\t124\t0.9877\t+\t0\tID=draft_1;probability=0.9877;transl_table=11;partial=true;start_range=.,2\n" +
			"draft\tgenewren\tCDS\t137\t262\t0.9877\t+\t0\tID=draft_2;probability=0.9877;start_probability=0.7500;transl_table=11;start_codon=GTG\n"},
		{GFF3(plain), draftMinus, "\t2\t124\t0.9877\t-\t0\tID=draft_minus_1;probability=0.9877;start_probability=0.7500;transl_table=11;start_codon=TTG;partial=true;start_range=.,2\n"},
		{GFF3(plain), draftMinus, "ID=draft_minus_5;probability=0.9877;transl_table=11;partial=true;end_range=759,.\n"},
		{GFF3(tagged), ring, "ring\tgenewren\tregion\t1\t246\t.\t+\t.\tIs_circular=true\n" +
			"ring\tgenewren\tCDS\t245\t370\t0.9877\t+\t0\tID=s1.ring_1;locus_tag=ABC_3G00001;probability=0.9877;start_probability=0.7500;transl_table=11;start_codon=ATG\n"},
		{GFF3(plain), ringMinus, "start_codon=ATG\n"},
		{Proteins(plain), draft, ">draft_1 seqid=draft start=2 end=124 strand=+ partial=5prime table=11 probability=0.9877\n" + bodyProtein + "\n>"},
		{Nucleotides(plain), ringMinus, "\nATG" + body[:57] + "\n" + body[57:117] + "\n" + body[117:] + "TAA\n"},
		{BED(plain), ring, "ring\t0\t124\tring_1\t988\t+\nring\t244\t246\tring_1\t988\t+\n"},
		{TSV(plain), draft, "start_probability\ndraft_1\tdraft\t2\t124\t+\t123\t5prime\tNA\t11\t0.99\tNA\ndraft_2\tdraft\t137\t262\t+\t126\tno\tGTG\t11\t0.99\t0.75\n"},
		{Contigs(plain), ring, "ring\t246\t0.74\t1\t0.51\t11\n"},
		{Contigs(plain), &Record{Name: "empty", Table: 11}, "empty\t0\tNA\t0\tNA\t11\n"},
		{GenBank(plain), ring, "LOCUS       ring                     246 bp    DNA     circular UNK 01-JAN-1980\n"},
		{GenBank(plain), draft, "     CDS             <1..124\n"},
		{GenBank(plain), draft, "     CDS             275..>399\n"},
		{GenBank(plain), draftMinus, "     CDS             complement(637..>760)\n"},
		{GenBank(plain), ringMinus, "     CDS             complement(join(123..246,1..2))\n"},
		{FeatureTable(tagged), draftMinus, "<760\t637\tCDS\n\t\t\tproduct\thypothetical protein\n\t\t\tprotein_id\tgnl|genewren|ABC_2G00005\n\t\t\tcodon_start\t2\n"},
		{FeatureTable(tagged), ringMinus, "2\t1\tgene\n246\t123\n\t\t\tlocus_tag\tABC_4G00001\n"},
	} {
		if got := render(c.format, c.record); !strings.Contains(got, c.want) {
			t.Errorf("%s of %s lacks\n%s\nin\n%s", c.format.Name, c.record.Name, c.want, got)
		}
	}
}

func TestProteins(t *testing.T) {
	if got := sequencesOf(render(Proteins(Options{}), fixture()...)); !slices.Equal(got, fixtureProteins) {
		t.Errorf("got %q", got)
	}
}

func TestFilterKeepsNumbers(t *testing.T) {
	genes := []feature.Feature{{Attributes: feature.Attributes{Probability: 0.6}}, {Attributes: feature.Attributes{Probability: 0.9}}}
	kept := NumberGenes(nil, genes, func(g *feature.Feature) bool { return g.Probability > 0.8 })
	if len(kept) != 1 || kept[0].Number != 2 {
		t.Errorf("got %+v", kept)
	}
}

func TestPartialGeneExtendsAcrossTheOrigin(t *testing.T) {
	r := &Record{Bases: []byte(body + "TAA" + strings.Repeat("N", 10) + "CC"), Circular: true}
	got, codonStart := r.extendToEdges(feature.Span{Start: 1, End: 123, NoStart: true})
	if got.Start != 134 || got.End != 135+123 || codonStart != 3 {
		t.Errorf("got %+v with codon_start %d", got, codonStart)
	}
}

func TestNamesStayTextInTSV(t *testing.T) {
	for name, want := range map[string]string{awkwardName: awkwardName, `"x`: `"x`, "=1+1": "'=1+1"} {
		record := fixture()[0]
		record.Name = name
		table := csv.NewReader(strings.NewReader(render(TSV(Options{}), record)))
		table.Comma = '\t'
		rows, err := table.ReadAll()
		if err != nil || rows[1][0] != want+"_1" || rows[1][1] != want {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestChoiceOfFormat(t *testing.T) {
	for path, want := range map[string]string{"": "gff3", "a.txt": "gff3", "a.GBK": "genbank", "a.bed.gz": "bed", "a.tsv/b": "gff3", "a.tbl": "tbl"} {
		if got := ByPath(path, Options{}).Name; got != want {
			t.Errorf("%q gives %s, want %s", path, got, want)
		}
	}
	if _, err := ByName("embl", Options{}); err == nil {
		t.Error("an unknown format is accepted")
	}
}

func TestOptionsAreChecked(t *testing.T) {
	for o, valid := range map[Options]bool{
		{}: true, {Prefix: "s;1_", LocusTag: "Ab3"}: true,
		{Prefix: "a b"}: false, {LocusTag: "AB"}: false, {LocusTag: "1AB"}: false, {LocusTag: "AB_C"}: false,
	} {
		if err := o.Check(); (err == nil) != valid {
			t.Errorf("%+v: %v", o, err)
		}
	}
}

func TestCodingBasesCountsEachBaseOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := &Record{Bases: make([]byte, 50)}
		covered := map[int]bool{}
		for _, start := range slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(1, 50), 0, 5).Draw(t, "starts"))) {
			end := start + rapid.IntRange(0, 49).Draw(t, "length")
			r.Genes = append(r.Genes, Gene{Feature: feature.Feature{Span: feature.Span{Start: start, End: end}}})
			for at := start; at <= end; at++ {
				covered[at%50] = true
			}
		}
		if got := r.CodingBases(); got != len(covered) {
			t.Fatalf("got %d, want %d", got, len(covered))
		}
	})
}

func TestFixedPointAgreesWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, decimals := rapid.Float64Range(-1e4, 1e4).Draw(t, "x"), rapid.IntRange(0, 12).Draw(t, "decimals")
		text := string(appendFixed(nil, "", x, decimals))
		got, err := strconv.ParseFloat(text, 64)
		if _, fraction, _ := strings.Cut(text, "."); err != nil || len(fraction) != decimals || math.Abs(got-x) > 0.501*math.Pow10(-decimals)+1e-11 {
			t.Fatalf("got %s, want %.*f", text, decimals, x)
		}
	})
}

func BenchmarkGene(b *testing.B) {
	r := &Record{Name: "NODE_1_length_100000", Bases: []byte(strings.Repeat(body, 1000)), Table: 11}
	for i := range 100 {
		span := feature.Span{Start: 1 + 1200*i, End: 900 + 1200*i, Reverse: i%2 == 1}
		r.Genes = append(r.Genes, Gene{feature.Feature{Span: span, Attributes: feature.Attributes{Probability: 0.9, StartProbability: 0.8}}, i + 1})
	}
	for _, f := range []Format{GFF3(Options{}), Proteins(Options{}), Nucleotides(Options{})} {
		b.Run(f.Name, func(b *testing.B) {
			var text []byte
			for b.Loop() {
				text = f.Append(text[:0], r)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(r.Genes)), "ns/gene")
		})
	}
}
