package annotation

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"genewren/feature"
)

// gffReader gathers the rows of GFF3 or GTF into features.
type gffReader struct {
	*builder
	groups      map[groupKey]*draft
	pseudogenes map[[2]string]bool // by record and ID
	codons      []codonRow
}

// groupKey is what the rows of one feature share.
type groupKey struct {
	record     *recordDraft
	id, parent string
	kind       feature.Kind
	isGene     bool
	reverse    bool
}

// codonRow is a start_codon or stop_codon row of GTF.
type codonRow struct {
	gene groupKey
	feature.Part
	isStop bool
}

func (b *builder) readGFF(r io.Reader) error {
	g := gffReader{builder: b, groups: map[groupKey]*draft{}, pseudogenes: map[[2]string]bool{}}
	if err := scanRows(r, g.takeComment, g.takeRow); err != nil {
		return err
	}
	g.addCodons()
	for _, record := range b.records {
		for _, d := range record.drafts {
			record.order(d)
		}
	}
	return nil
}

func (g *gffReader) takeComment(text string) {
	if !strings.HasPrefix(text, "sequence-region") {
		return
	}
	if words := strings.Fields(text); len(words) == 4 && words[2] == "1" {
		if length, err := strconv.ParseInt(words[3], 10, 32); err == nil && length > 0 {
			record := g.record(unescapeGFF3(words[1]))
			record.Length, record.OnlyNamed = int(length), record.furthest == 0
		}
	}
}

func (g *gffReader) takeRow(row *Row) error {
	record := g.record(row.Seqid)
	record.furthest, record.OnlyNamed = max(record.furthest, row.End), false
	var q qualifiers
	for key, value := range row.Attributes() {
		q.set(key, value)
	}
	if q.circular {
		record.Circular, record.Length = true, row.End
	}
	q.pseudo = q.pseudo || g.pseudogenes[[2]string{row.Seqid, q.parent}]
	kind, wanted := q.kind(row.Type)
	if q.pseudo && q.id != "" {
		g.pseudogenes[[2]string{row.Seqid, q.id}] = true
	}

	key := groupKey{record: record, kind: kind, reverse: row.Strand == '-' && kind != feature.CRISPR, isGene: strings.HasSuffix(row.Type, "gene")}
	key.id, key.parent = cmp.Or(q.id, q.transcriptID), cmp.Or(q.parent, q.geneID)
	if key.id == "" && key.parent == "" {
		key.id, key.parent = q.proteinID, q.locusTag // all that BioPerl's rows share
	}
	part := feature.Part{Start: row.Start, End: row.End}
	if q.id == "" && (row.Type == "start_codon" || row.Type == "stop_codon") {
		g.codons = append(g.codons, codonRow{key, part, row.Type == "stop_codon"})
	}
	if !wanted {
		return nil
	}
	if kind == feature.CDS && !q.pseudo && row.Strand != '+' && row.Strand != '-' {
		return fmt.Errorf("the strand of a CDS is %c, but must be + or -", row.Strand)
	}

	d := g.groups[key]
	if d == nil {
		d = record.add(q.entry(kind, row.Line))
		d.Reverse, d.isGene, d.partial = key.reverse, key.isGene, q.partial
		if key.id != "" || key.parent != "" {
			g.groups[key] = d
		}
	}
	p := piece{Part: part, phase: int8(row.Phase), openLow: q.openLow, openHigh: q.openHigh}
	if q.codonStart > 0 {
		p.phase, d.phaseIsSure = int8(q.codonStart-1), true
	}
	d.pieces = append(d.pieces, p)
	return nil
}

// addCodons gives each CDS its stop codon, which GTF lists apart. In a file that
// lists such codons, a CDS that lacks one is open at that end.
func (g *gffReader) addCodons() {
	const start, stop = 1, 2
	has, anywhere := map[*draft]int{}, 0
	for _, codon := range g.codons {
		d := g.groups[codon.gene]
		if d == nil {
			continue
		}
		if !codon.isStop {
			has[d], anywhere = has[d]|start, anywhere|start
			continue
		}
		has[d], anywhere = has[d]|stop, anywhere|stop
		if !slices.ContainsFunc(d.pieces, func(p piece) bool { return p.Start <= codon.Start && codon.End <= p.End }) {
			d.pieces = append(d.pieces, piece{Part: codon.Part})
		}
	}
	for key, d := range g.groups {
		if anywhere != 0 && key.kind == feature.CDS && !d.Pseudo {
			lacks := anywhere &^ has[d]
			d.NoStart, d.NoStop = lacks&start != 0, lacks&stop != 0
		}
	}
}

// order puts a feature's rows from left to right, which across the origin begins with the highest.
func (r *recordDraft) order(d *draft) {
	if len(d.pieces) == 1 {
		return
	}
	slices.SortFunc(d.pieces, func(x, y piece) int { return cmp.Or(x.Start-y.Start, x.End-y.End) })
	low, high := d.pieces[0], d.pieces[len(d.pieces)-1]
	// Unless the file says that it is a circle, a record may as well be filled by one feature in parts.
	mayBeCircle := r.Circular || d.Kind == feature.CDS && !low.openLow && !high.openHigh
	if low.Start != 1 || high.End != cmp.Or(r.Length, r.furthest) || !mayBeCircle {
		return
	}
	const longestFrameshift = 3 // bases skipped
	after, widest := 0, longestFrameshift
	for i := 1; i < len(d.pieces); i++ {
		if gap := d.pieces[i].Start - d.pieces[i-1].End - 1; gap > widest {
			after, widest = i, gap
		}
	}
	if after > 0 {
		r.Circular, r.Length = true, high.End
		for i := range after {
			d.pieces[i].Start, d.pieces[i].End = d.pieces[i].Start+r.Length, d.pieces[i].End+r.Length
		}
		d.pieces = slices.Concat(d.pieces[after:], d.pieces[:after])
	}
}
