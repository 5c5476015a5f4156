package observe

import (
	"fmt"
	"strings"
	"testing"

	"genewren/codon"
	"genewren/fasta"
	"genewren/hmm"
)

// countLabels returns the starts and transitions that labels give on one frame of a record, or the error.
func countLabels(t *testing.T, text string, frame codon.Frame) string {
	m := builtin(t, "sn")
	alphabet, _ := alphabetOf(m.Symbols...)
	// Frame +1 has a gene at 4-12, and frame -1 one at 13-21.
	record := alphabet.Record(fasta.Record{Name: "=r", Bases: []byte("CCCATGAAATAATTAGGGCAT")}, []codon.Frame{frame})
	counts := hmm.NewCounts(m.Model)
	labels, err := ReadLabels(strings.NewReader(text), m)
	if err == nil {
		_, err = labels.Count(record, counts)
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(counts.Initial, counts.Transition.Rows())
}

func TestLabels(t *testing.T) {
	const (
		annotation = "##gff-version 3\n%3Dr\t.\tCDS\t4\t12\t.\t+\t0\tID=a\n%3Dr\t.\tCDS\t13\t21\t.\t-\t0\tID=b\n" +
			"%3Dr\t.\tCDS\t7\t12\t.\t+\t0\tID=inside\n%3Dr\t.\tCDS\t13\t21\t.\t+\t0\tpseudo=true\n"
		header  = "seqid\tframe\tstart\tend\tstate\n"
		plusOne = "[0 1] [[1 1] [1 3]]"
		minus   = "[1 0] [[1 1] [0 4]]"
	)
	for _, c := range []struct {
		text  string
		frame codon.Frame
		want  string
	}{
		{annotation, 1, plusOne},
		{annotation, -1, minus},
		{annotation, 2, "[0 1] [[0 0] [0 5]]"},
		{header + "'=r\t+1\t1\t3\tintergenic\n'=r\t+1\t10\t21\tintergenic\n'=r\t+1\t4\t9\tgene\n", 1, plusOne},
		{"My labels\r\nState;End;Start;Frame;Seqid;Note\r\nintergenic;15;1;-1;=r;\r\n;;;;;\r\n\"gene\";21;16;-1;\"=r\";x\r\n", -1, minus},
		{"\"\",\"seqid\",\"frame\",\"start\",\"end\",\"state\"\n\"1\",\"=r\",1,4,9e+00,\"gene\"\n", 1, "[0 0] [[1 0] [0 0]]"},
		{"##gff-version 3\n%3Dr\tgenewren\tbiological_region\t16\t21\t.\t-\t.\tName=gene;frame=-1\n", -1, "[1 0] [[1 0] [0 0]]"},
		{header + "=r\t+1\t1\t3\texon\n", 1, `line 2: "exon" is not a state`},
		{header + "=r\t+1\t1\t4\tgene\n", 1, "line 2: 1-4 is not whole triplets of frame +1"},
		{header + "=r\t+1\t1\t24\tgene\n", 1, "line 2: lies past the end"},
		{header + "=r\t+1\t1\t6\tgene\n=r\t+1\t4\t6\tgene\n", 1, "line 3: overlaps line 2"},
		{header + "=r\t.\t1\t6\tgene\n", 1, "line 2: the frame is ."},
		{header + "=r\t+1\t1\t1.203\tgene\n", 1, "line 2: start and end"},
		{header + "\t+1\t1\t3\tgene\n", 1, "line 2: the seqid is empty"},
		{header, 1, "no labels"},
		{"seqid\tstart\tend\tstate\n", 1, `line 1: the table has no column "frame"`},
		{"=r\t+1\t1\t3\tgene\n", 1, "a table headed seqid"},
	} {
		if got := countLabels(t, c.text, c.frame); !strings.Contains(got, c.want) {
			t.Errorf("%q in frame %s gives %s, want %s", c.text, c.frame, got, c.want)
		}
	}
}
