package annotation

import (
	"bufio"
	"cmp"
	"io"
	"math"
)

// WriteSummary writes the number of genes with each outcome as TSV.
func (c *Comparison) WriteSummary(w io.Writer, precision int) error {
	var count [outcomes]int
	for _, p := range c.Pairs {
		count[p.Outcome]++
	}
	shared := count[SameStart] + count[MovedStart] + count[OpenStart]
	totals := map[string]int{
		"reference": shared + count[Missed],
		"calls":     shared + count[Extra] + count[InPseudogene],
		"shared":    shared,
	}
	text := []byte("category\tgenes\tshare\tshare_of\n")
	row := func(name string, genes int, whole string) {
		share := math.NaN()
		if totals[whole] > 0 {
			share = float64(genes) / float64(totals[whole])
		}
		text = appendFixed(appendInt(text, name+"\t", genes), "\t", share, precision)
		text = append(text, "\t"+whole+"\n"...)
	}
	row("reference", totals["reference"], "NA")
	row("calls", totals["calls"], "NA")
	row("shared", shared, "reference")
	for outcome, whole := range [outcomes]string{"shared", "shared", "shared", "reference", "calls", "calls"} {
		row(Outcome(outcome).String(), count[outcome], whole)
	}
	_, err := w.Write(text)
	return err
}

// WriteList writes every pair as a row of TSV.
func (c *Comparison) WriteList(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString("category\tseqid\tstrand\tcall_id\tcall_start\tcall_end\treference_id\treference_start\treference_end\tshift\tprobability\tproduct\n")
	for _, p := range c.Pairs {
		line := append(out.AvailableBuffer(), p.Outcome.String()...)
		line = append(appendField(line, p.either().Seqid), '\t', p.either().Strand())
		for _, g := range []*CDS{p.Call, p.Reference} {
			if g == nil {
				line = append(line, "\tNA\tNA\tNA"...)
			} else {
				line = appendInt(appendInt(appendField(line, g.ID), "\t", g.Start), "\t", g.End)
			}
		}
		if p.Outcome == SameStart || p.Outcome == MovedStart {
			line = appendInt(line, "\t", p.Shift)
		} else {
			line = append(line, "\tNA"...)
		}
		line = appendField(line, cmp.Or(p.Call, &CDS{}).StatedProbability)
		line = appendField(line, cmp.Or(p.Reference, p.Call).Product)
		out.Write(append(line, '\n'))
	}
	return out.Flush()
}
