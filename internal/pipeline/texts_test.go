package pipeline

import (
	"bytes"
	"testing"

	"genewren/annotation"
	"genewren/feature"
)

func TestAChromosomeIsWrittenInSharesOnAnyThreads(t *testing.T) {
	chromosome := annotation.Record{Name: "c", Table: 11, Bases: bytes.Repeat([]byte("ATGAAATAA"), 9*shareGenes)}
	for end := 9; end <= len(chromosome.Bases); end += 9 {
		chromosome.Genes = append(chromosome.Genes, annotation.Gene{Feature: feature.Feature{Span: feature.Span{Start: end - 8, End: end}}, Number: end / 9})
	}
	b := batch{records: []annotation.Record{chromosome}, texts: [][]byte{[]byte("earlier rows\n"), []byte("earlier proteins\n")}}
	for _, threads := range []int{1, 3} {
		var written [2]bytes.Buffer
		sinks := []Sink{{annotation.GFF3(annotation.Options{}), &written[0]}, {annotation.Proteins(annotation.Options{}), &written[1]}}
		must(t, b.writeTexts(sinks, threads))
		for i, sink := range sinks {
			if want := sink.Format.Append(bytes.Clone(b.texts[i]), &chromosome); !bytes.Equal(written[i].Bytes(), want) {
				t.Errorf("%s on %d threads: %d bytes for %d", sink.Format.Name, threads, written[i].Len(), len(want))
			}
		}
	}
}
