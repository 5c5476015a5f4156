package codon

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var meanings = map[byte]string{
	'A': "A", 'C': "C", 'G': "G", 'T': "T", 'R': "AG", 'Y': "CT", 'S': "CG", 'W': "AT",
	'K': "GT", 'M': "AC", 'B': "CGT", 'D': "AGT", 'H': "ACT", 'V': "ACG", 'N': "ACGT",
}

const iupac = "ACGTRYSWKMBDHVN"

// agreed is the plain definition of reading an ambiguous triplet.
func agreed(triplet []byte, value func(index int) byte, open byte) byte {
	var values []byte
	for _, a := range meanings[triplet[0]] {
		for _, b := range meanings[triplet[1]] {
			for _, c := range meanings[triplet[2]] {
				values = append(values, value(16*strings.IndexRune(Letters, a)+4*strings.IndexRune(Letters, b)+strings.IndexRune(Letters, c)))
			}
		}
	}
	if slices.Min(values) != slices.Max(values) {
		return open
	}
	return values[0]
}

func allCodes() (all []*Code) {
	for id := range 40 {
		if code, err := Table(id); err == nil {
			all = append(all, code)
		}
	}
	return all
}

func TestEveryAmbiguousTripletOfEveryCode(t *testing.T) {
	for _, code := range allCodes() {
		symbol := func(index int) byte {
			if code.IsStop(index) {
				return Nonsense
			}
			return Sense
		}
		for i := range 15 * 15 * 15 {
			triplet := []byte{iupac[i/225], iupac[i/15%15], iupac[i%15]}
			got := AppendIndices(code.AppendSymbols(code.Translate(nil, triplet, 1), triplet, 1), triplet, 1)
			want := []byte{
				agreed(triplet, code.AminoAcid, 'X'),
				agreed(triplet, symbol, Missing),
				agreed(triplet, func(index int) byte { return byte(index) }, Missing),
			}
			if !slices.Equal(got, want) {
				t.Fatalf("table %d reads %s as %v, want %v", code.ID(), triplet, got, want)
			}
		}
	}
}

func TestReverseComplement(t *testing.T) {
	if got := string(ReverseComplement([]byte("x"), []byte(iupac))); got != "xNBDHVKMWSRYACGT" {
		t.Errorf("got %s", got)
	}
}

func TestFramesReadTheTripletsAtTheirSpans(t *testing.T) {
	code, _ := Table(11)
	random := rand.New(rand.NewPCG(1, 1))
	for length := range 40 {
		bases := make([]byte, length)
		for i := range bases {
			bases[i] = (Letters + Letters + iupac)[random.IntN(23)]
		}
		for _, f := range Frames() {
			var want []byte
			for i := range f.Len(length) {
				start, end := f.Span(i, length)
				triplet := bases[start-1 : end]
				if f.Reverse() {
					triplet = ReverseComplement(nil, triplet)
				}
				want = append(want, agreed(triplet, code.AminoAcid, 'X'))
			}
			if got := code.Translate(nil, bases, f); !slices.Equal(got, want) {
				t.Errorf("frame %v of %s is %s, want %s", f, bases, got, want)
			}
		}
	}
	if start, end := Frame(-2).Span(0, 3<<30); start != 3<<30-3 || end != 3<<30-1 {
		t.Errorf("frame -2 of 3 Gb begins at %d-%d", start, end)
	}
}

func TestParseFrame(t *testing.T) {
	for text, want := range map[string]Frame{"1": 1, "+3": 3, "-2": -2, "0": 0, "4": 0, "": 0, "+-1": 0} {
		if got, err := ParseFrame(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("ParseFrame(%q) = %v, %v", text, got, err)
		}
	}
}

func TestCodesEqualBiopythons(t *testing.T) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import Bio").Run() != nil {
		t.Skip("Biopython is not installed")
	}
	want, err := exec.Command(python, "-c", `
from itertools import product
from Bio.Data.CodonTable import unambiguous_dna_by_id as tables
for n, t in sorted(tables.items()):
    print(n, "".join(t.forward_table.get("".join(c), "*") for c in product("ACGT", repeat=3)), *sorted(t.start_codons))
`).Output()
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, code := range allCodes() {
		fmt.Fprintf(&got, "%d %s", code.ID(), code.aminoAcids[:])
		for index := range 64 {
			if code.IsStart(index) {
				got.WriteString(" " + Name(index))
			}
		}
		got.WriteString("\n")
	}
	if got.String() != string(want) {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func ExampleCode_Translate() {
	for _, id := range []int{11, 4, 25} {
		code, _ := Table(id)
		fmt.Printf("%s\n", code.Translate(nil, []byte("ATGGGNNNNTGATAR"), 1))
	}
	// Output:
	// MGX**
	// MGXW*
	// MGXG*
}

// Long frames go through a vector kernel unless they hold an ambiguous base, and single codons never do.
func TestLongFramesEqualTheirCodons(t *testing.T) {
	rng, code := rand.New(rand.NewPCG(1, 1)), allCodes()[0]
	for n := range 400 {
		bases := make([]byte, 40+n/2)
		for i := range bases {
			bases[i] = Letters[rng.IntN(4)]
		}
		if n%2 == 1 {
			bases[rng.IntN(len(bases))] = "NRYKDW"[rng.IntN(6)]
		}
		for _, f := range []Frame{1, 2, 3, -1, -2, -3} {
			strand, want := bases, []byte(nil)
			if f.Reverse() {
				strand = ReverseComplement(nil, bases)
			}
			for at := f.skipped(); at+3 <= len(strand); at += 3 {
				want = code.Translate(want, strand[at:at+3], 1)
			}
			if got := code.Translate(nil, bases, f); !bytes.Equal(got, want) {
				t.Fatalf("%s in frame %d gives %s, want %s", bases, f, got, want)
			}
		}
	}
}
