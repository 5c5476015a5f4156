package annotation

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"genewren/codon"
	"genewren/fasta"
	"genewren/feature"
)

func TestProdigalLayouts(t *testing.T) {
	r := fixture()[1]
	r.Description, r.Genes = "a: b", r.Genes[:2]
	r.Genes[0].Evidence = feature.Evidence{Total: 20.26, Coding: 18, StartCodon: -1.5, Upstream: 4}
	p := Prodigal{Version: "1.2.3"}
	layout := func(name string) string {
		format, _ := p.Layout(name)
		return render(format, r)
	}
	const (
		sequence = `seqnum=2;seqlen=760;seqhdr="draft_minus a: b"`
		model    = `version=genewren.v1.2.3;run_type=Single;model="Ab initio";gc_cont=52.27;transl_table=11;uses_sd=1`
		comments = "# Sequence Data: " + sequence + "\n# Model Data: " + model + "\n"
		first    = "ID=2_1;partial=10;start_type=TTG;rbs_motif=None;rbs_spacer=None;gc_cont=0.496"
		scores   = ";conf=98.77;score=20.26;cscore=18.00;sscore=2.50;rscore=4.00;uscore=0.00;tscore=-1.50;"
	)
	rival := r.Genes[0].Feature
	rival.End -= 30
	for _, c := range [][2]string{
		{layout("gff"), "##gff-version  3\n" + comments + "draft_minus\tgenewren_v1.2.3\tCDS\t2\t124\t20.3\t-\t0\t" + first + scores + "\n"},
		{layout("sco"), comments + ">1_2_124_-\n>2_137_259_-\n"},
		{layout("gbk"), "DEFINITION  " + sequence + ";" + model + "\nFEATURES             Location/Qualifiers\n" +
			"     CDS             complement(<2..124)\n                     /note=\"" + first + scores + "\"\n     CDS             complement(137..>259)\n"},
		{render(p.Proteins(), r), ">draft_minus_1 # 2 # 124 # -1 # " + first + "\nM" + bodyProtein + "\n" +
			">draft_minus_2 # 137 # 259 # -1 # ID=2_2;partial=01;start_type=Edge;rbs_motif=None;rbs_spacer=None;gc_cont=0.496\n" + bodyProtein + "*\n"},
		{render(p.Nucleotides(), r), ">draft_minus_1 # 2 # 124 # -1 # " + first + "\nTTG" + body[:67] + "\n" + body[67:] + "\n"},
		{string(p.AppendStarts(nil, r, []feature.Feature{r.Genes[1].Feature, r.Genes[0].Feature, rival})), strings.Replace(comments, "Model", "Run", 1) +
			"\nBeg\tEnd\tStd\tTotal\tCodPot\tStrtSc\tCodon\tRBSMot\tSpacer\tRBSScr\tUpsScr\tTypeScr\tGCCont\n\n" +
			"2\t94\t-\t20.26\t18.00\t2.50\tTGG\tNone\tNone\t4.00\t0.00\t-1.50\t0.505\n" +
			"2\t124\t-\t20.26\t18.00\t2.50\tTTG\tNone\tNone\t4.00\t0.00\t-1.50\t0.496\n\n137\t259\t-\t"},
	} {
		if got, want := c[0], c[1]; !strings.HasPrefix(got, want) {
			t.Errorf("got\n%s\nwant it to begin\n%s", got, want)
		}
	}
}

func needingProdigal(t *testing.T) workspace {
	w := needing(t, "prodigal")
	if version, _ := exec.Command("prodigal", "-v").CombinedOutput(); strings.Contains(string(version), "genewren") {
		t.Skip("the prodigal on PATH is a link to genewren")
	}
	return w
}

func readLambda(t *testing.T) []byte {
	records, err := fasta.ReadFile("../examples/lambda.fna")
	if err != nil {
		t.Fatal(err)
	}
	return records[0].Bases
}

// Given Prodigal's own genes, the layouts must be Prodigal's, apart from what its model says.
func TestProdigalWritesTheSameLayouts(t *testing.T) {
	w := needingProdigal(t)
	// Both strands, each with a gene open at its 5' end and one at its 3' end.
	piece := readLambda(t)[1000:5000]
	records := []*Record{{Name: "plus", Description: "a b", Bases: piece}, {Name: "minus", Bases: codon.ReverseComplement(nil, piece)}}
	w.write("in.fna", fmt.Sprintf(">plus a b\n%s\n>minus\n%s\n", records[0].Bases, records[1].Bases))
	theirs := map[string]string{}
	for _, name := range []string{"gff", "gbk", "sco"} {
		theirs[name] = w.run("prodigal", "-q", "-p", "meta", "-i", "in.fna", "-f", name, "-a", "proteins", "-d", "nucleotides")
	}
	theirs["proteins"], theirs["nucleotides"] = w.read("proteins"), w.read("nucleotides")

	called := mustRead(t, theirs["gff"])
	if len(called.Genes) < 6 {
		t.Fatalf("%d genes", len(called.Genes))
	}
	for i, r := range records {
		r.Number, r.Table = i+1, 11
		for _, g := range called.Genes {
			if g.Seqid == r.Name {
				r.Genes = append(r.Genes, Gene{feature.Feature{Span: g.Span}, len(r.Genes) + 1})
			}
		}
	}
	p := Prodigal{Meta: true}
	formats := []Format{p.Proteins(), p.Nucleotides()}
	for _, name := range []string{"gff", "gbk", "sco"} {
		format, _ := p.Layout(name)
		formats = append(formats, format)
	}
	// Prodigal's gc_cont is its model's in the comments, and is off by a base for a gene.
	modelFields := regexp.MustCompile(`(version=|model=|uses_sd=|rbs_\w+=|gc_cont=|conf=|score=)[^;\n]*|\t\S+(\tCDS\t\d+\t\d+\t)\S+`)
	for _, format := range formats {
		got, want := modelFields.ReplaceAllString(render(format, records...), "$1$2"), modelFields.ReplaceAllString(theirs[format.Name], "$1$2")
		if got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", format.Name, got, want)
		}
	}
}

func TestBindingSites(t *testing.T) {
	for upstream, want := range map[string]string{
		"AGGAGGTTTTT": "AGGAGG 5-10bp", "AGGAGGTTTTTTTTTT": "AGGAGG 5-10bp", "AGGAGGTTTTTTTTTTT": "AGGAGG 11-12bp",
		"AGGAGGTTTTTTTTTTTTTTT": "AGGAG(G)/GGAGG 13-15bp", "AGTAGGTTTTTT": "AGxAGG/AGGxGG 5-10bp",
		"GAGTTTT": "GGA/GAG/AGG 3-4bp", "GAGTTT": "None None", "GAGTTTTTTTTTTTTTTTT": "None None", "": "None None",
	} {
		bases := []byte(upstream + "ATGTAA")
		plus := fmt.Sprintln(bindingSite(bases, feature.Span{Start: len(upstream) + 1, End: len(bases)}))
		minus := fmt.Sprintln(bindingSite(codon.ReverseComplement(nil, bases), feature.Span{Start: 1, End: 6, Reverse: true}))
		if plus != want+"\n" || minus != plus {
			t.Errorf("%s gives %q and %q, want %s", upstream, plus, minus, want)
		}
	}
}

// Lambda had no part in choosing the order of the classes.
func TestBindingSitesAreProdigals(t *testing.T) {
	w := needingProdigal(t)
	lambda := readLambda(t)
	w.write("in.fna", fmt.Sprintf(">c\n%s\n", lambda))
	rows, err := ReadRows(strings.NewReader(w.run("prodigal", "-q", "-i", "in.fna", "-f", "gff")))
	if err != nil {
		t.Fatal(err)
	}
	same := 0
	for _, row := range rows {
		motif, spacer := bindingSite(lambda, feature.Span{Start: row.Start, End: row.End, Reverse: row.Strand == '-'})
		if motif == row.Attribute("rbs_motif") && spacer == row.Attribute("rbs_spacer") {
			same++
		}
	}
	if len(rows) < 50 || 10*same < 8*len(rows) {
		t.Errorf("%d of %d labels are Prodigal's", same, len(rows))
	}
}
