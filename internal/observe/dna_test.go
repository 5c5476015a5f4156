package observe

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"genewren/codon"
	"genewren/fasta"
	"genewren/hmm"
	"genewren/hmm/modelfile"
)

func alphabetOf(symbols ...string) (*Alphabet, error) {
	code, _ := codon.Table(11)
	return NewAlphabet(&modelfile.Model{Symbols: symbols}, code)
}

func TestSymbolsSayHowDNAIsRead(t *testing.T) {
	const na = hmm.Missing
	backwards := CodonNames()
	slices.Reverse(backwards)
	for _, c := range []struct {
		symbols []string
		frame   codon.Frame
		bases   string
		want    []byte
	}{
		{[]string{"S", "N"}, 1, "TARGCNTNAATGT", []byte{1, 0, na, 0}},
		{[]string{"n", "s"}, -1, "GCATTTA", []byte{0, 1}},
		{[]string{"u", "c", "a", "g"}, NoFrame, "ACGTRN", []byte{2, 1, 3, 0, na, na}},
		{backwards, 2, "GAAATTTGCN", []byte{63, 0, na}},
	} {
		a, err := alphabetOf(c.symbols...)
		if err != nil {
			t.Fatal(err)
		}
		if got := a.Read(fasta.Record{Bases: []byte(c.bases)}, c.frame).Symbols; !slices.Equal(got, c.want) {
			t.Errorf("%s reads as %v, want %v", c.bases, got, c.want)
		}
		spell, _ := a.Speller()
		frame := NoFrame
		if a.HasFrames() {
			frame = 1
		}
		for symbol := range c.symbols {
			bases := spell(nil, symbol, rand.New(rand.NewPCG(1, 1)))
			if got := a.Read(fasta.Record{Bases: bases}, frame).Symbols; !slices.Equal(got, []byte{byte(symbol)}) {
				t.Errorf("%s is spelled %s, which reads as %v", c.symbols[symbol], bases, got)
			}
		}
	}
	for _, symbols := range []string{"S X", "A C G", "A C G T U", "A C G T N", "AAA CCC", "1 2 3 4 5 6"} {
		if _, err := alphabetOf(strings.Fields(symbols)...); err == nil {
			t.Errorf("the symbols %s were taken for DNA", symbols)
		}
	}
}

// Each codon of a coding sequence, placed one at a time, must be a row that Codons gives.
func TestCodonsOfACodingSequence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		length := 1 + r.IntN(20)
		start, reverse := 1+r.IntN(length), r.IntN(2) == 0
		end := start + r.IntN(length)
		var want, got []int
		for i := 0; i+2 <= end-start; i += 3 {
			first := start + i
			if reverse {
				first = end - i - 2
			}
			if first = (first-1)%length + 1; first+2 <= length { // not across the origin
				want = append(want, first)
			}
		}
		for _, frame := range codon.Frames() {
			x := Layout{Length: length, Frame: frame}
			for _, rows := range x.Codons(start, end, reverse) {
				for row := rows[0]; row < rows[1]; row++ {
					got = append(got, x.Start(row))
				}
			}
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("%d-%d of %d, reverse %v: codons at %v, want %v", start, end, length, reverse, got, want)
		}
	}
}
