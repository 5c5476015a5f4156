package gene

import (
	"bytes"
	"testing"

	"genewren/fasta"
)

func TestFittedLibraryRepeatsAndFindsItsGenes(t *testing.T) {
	records, err := fasta.ReadFile("../examples/ctrachomatis.fna.gz")
	if err != nil {
		t.Fatal(err)
	}
	// The built-in library's calls stand in for an annotation.
	const part, enough = 150_000, 0.5
	bases, o := records[0].Bases, Options{MinProbability: enough}
	annotated := &Genome{Records: [][]byte{bases[:part]}, Table: standardTable}
	for _, g := range NewCaller(nil, o).Call(Sequence{Bases: bases[:part]}).Genes {
		annotated.Annotation = append(annotated.Annotation, Feature{Span: g.Span, Named: true})
	}
	genomes := []*Genome{annotated, {Records: [][]byte{bases[part : 2*part]}}}
	var fitted, again bytes.Buffer
	for threads, w := range map[int]*bytes.Buffer{1: &fitted, 3: &again} {
		if _, err := Fit(w, genomes, threads); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(fitted.Bytes(), again.Bytes()) {
		t.Error("three threads give another library")
	}

	unseen := Sequence{Bases: bases[2*part : 3*part]}
	stops := map[stopPlace]bool{}
	for _, g := range NewCaller(nil, o).Call(unseen).Genes {
		stops[(&Feature{Span: g.Span}).stopPlace()] = true
	}
	calls, shared := (&Caller{chooser: newChooser(viewLibrary(fitted.String()), o)}).Call(unseen).Genes, 0
	for _, g := range calls {
		shared += int(flag(stops[(&Feature{Span: g.Span}).stopPlace()]))
	}
	if 10*shared < 9*max(len(stops), len(calls)) {
		t.Errorf("%d of its %d calls are among the built-in library's %d", shared, len(calls), len(stops))
	}
}
