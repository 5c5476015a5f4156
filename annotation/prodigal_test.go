package annotation

import (
	"strings"
	"testing"

	"genewren/gene"
)

func TestProdigalLayouts(t *testing.T) {
	r := fixture()[1]
	r.Description, r.Genes = "a: b", r.Genes[:2]
	r.Genes[0].Evidence = gene.Evidence{Total: 20.26, Coding: 18, StartCodon: -1.5, Upstream: 4}
	p := Prodigal{Version: "1.2.3"}
	layout := func(name string) string {
		format, _ := p.Layout(name)
		return render(format, r)
	}
	const (
		sequence = `seqnum=2;seqlen=760;seqhdr="draft_minus a: b"`
		model    = `version=genewren.v1.2.3;run_type=Single;model="Ab initio";gc_cont=52.27;transl_table=11;uses_sd=0`
		comments = "# Sequence Data: " + sequence + "\n# Model Data: " + model + "\n"
		first    = "ID=2_1;partial=10;start_type=TTG;rbs_motif=None;rbs_spacer=None;gc_cont=0.496"
		scores   = ";conf=98.77;score=20.26;cscore=18.00;sscore=2.50;rscore=4.00;uscore=0.00;tscore=-1.50;"
	)
	rival := r.Genes[0].Gene
	rival.End -= 30
	for _, c := range [][2]string{
		{layout("gff"), "##gff-version  3\n" + comments + "draft_minus\tgenewren_v1.2.3\tCDS\t2\t124\t20.3\t-\t0\t" + first + scores + "\n"},
		{layout("sco"), comments + ">1_2_124_-\n>2_137_259_-\n"},
		{layout("gbk"), "DEFINITION  " + sequence + ";" + model + "\nFEATURES             Location/Qualifiers\n" +
			"     CDS             complement(<2..124)\n                     /note=\"" + first + scores + "\"\n     CDS             complement(137..>259)\n"},
		{render(p.Proteins(), r), ">draft_minus_1 # 2 # 124 # -1 # " + first + "\nM" + bodyProtein + "\n" +
			">draft_minus_2 # 137 # 259 # -1 # ID=2_2;partial=01;start_type=Edge;rbs_motif=None;rbs_spacer=None;gc_cont=0.496\n" + bodyProtein + "*\n"},
		{render(p.Nucleotides(), r), ">draft_minus_1 # 2 # 124 # -1 # " + first + "\nTTG" + body[:67] + "\n" + body[67:] + "\n"},
		{string(p.AppendStarts(nil, r, []gene.Gene{r.Genes[1].Gene, r.Genes[0].Gene, rival})), strings.Replace(comments, "Model", "Run", 1) +
			"\nBeg\tEnd\tStd\tTotal\tCodPot\tStrtSc\tCodon\tRBSMot\tSpacer\tRBSScr\tUpsScr\tTypeScr\tGCCont\n\n" +
			"2\t94\t-\t20.26\t18.00\t2.50\tTGG\tNone\tNone\t4.00\t0.00\t-1.50\t0.505\n" +
			"2\t124\t-\t20.26\t18.00\t2.50\tTTG\tNone\tNone\t4.00\t0.00\t-1.50\t0.496\n\n137\t259\t-\t"},
	} {
		if got, want := c[0], c[1]; !strings.HasPrefix(got, want) {
			t.Errorf("got\n%s\nwant it to begin\n%s", got, want)
		}
	}
}
