package fileio

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// headBytes of a file tell what it holds.
const headBytes = 16 << 10

// checkReplacing refuses to lose a file of DNA, as "-o *.fna" would lose the first.
// Only DNA may replace DNA. What genes writes may replace only earlier results of its kind.
func (c Content) checkReplacing(path string) error {
	if c == DNAFASTA || c == AnyNameDNA {
		return nil
	}
	head := headOf(path)
	has := func(text []byte, mark string) bool { return bytes.Contains(text, []byte(mark)) }
	switch header := head[:LineLength(head)]; {
	case !holdsDNA(head),
		c == GenBank && has(head, "genewren"),
		c == GeneFASTA && (Extension(path) == ".ffn" || has(header, " seqid=") || has(header, " # ")): // the last is Prodigal's
		return nil
	}
	return fmt.Errorf("this file holds DNA, which the output would replace; %w", ErrClash)
}

// headOf returns the start of a file's text, as far as that can be read.
func headOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, err := Text(file)
	if err != nil {
		return nil
	}
	head := make([]byte, headBytes)
	n, _ := io.ReadFull(text, head)
	return head[:n]
}

// holdsDNA recognises the start of FASTA, FASTQ, GenBank or EMBL, or bare bases.
func holdsDNA(head []byte) bool {
	const (
		titleLines = 20 // may stand above the first record
		bareBases  = 20 // on a line, make it sequence without a header
	)
	for line := 0; len(head) > 0 && line <= titleLines; {
		end := LineLength(head)
		text, rest := bytes.TrimSpace(head[:end]), head[min(end+1, len(head)):]
		begins := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
		switch {
		case begins("##gff-version"):
			return false
		case len(text) == 0 || begins("#") || begins(";"):
		case begins("LOCUS"), begins("ID   "):
			return bytes.Contains(bytes.ToLower(text), []byte(" bp"))
		case begins("@"):
			rest = bytes.TrimLeft(rest, "\r\n")
			return areBases(rest[:LineLength(rest)], 1)
		case begins(">"):
			return end == headBytes || areBases(rest, 1) // a header may hide the rest
		case !bytes.ContainsAny(text, " \t,") && areBases(text, bareBases):
			return true
		default:
			line++
		}
		head = rest
	}
	return false
}

// areBases reports whether, headers and comments aside, nine letters in ten are A, C, G, T, U, N or X.
// In proteins three are.
func areBases(text []byte, least int) bool {
	const enough = 1000
	bases, letters := 0, 0
	for inHeader := false; len(text) > 0 && letters < enough; text = text[1:] {
		switch b := text[0]; {
		case b == '\n' || b == '\r':
			inHeader = false
		case inHeader || b == '>' || b == ';' || b == '#':
			inHeader = true
		case 'a' <= b|0x20 && b|0x20 <= 'z':
			if letters++; bytes.IndexByte([]byte("acgtunx"), b|0x20) >= 0 {
				bases++
			}
		}
	}
	return bases >= least && 10*bases >= 9*letters
}
