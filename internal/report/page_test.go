package report

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"genewren/annotation"
	"genewren/feature"
	"genewren/gene"
)

// recordOf returns a record with a 600-base gene in every 1000 bases, on the
// plus strand in frames +2, +3, +1, …. Every tenth gene is doubtful.
func recordOf(name string, genes int) *annotation.Record {
	unit := strings.Repeat("C", 87) + "AGGAGGCCCCCCCATG" + strings.Repeat("GCA", 198) + "TAA" + strings.Repeat("T", 300)
	r := &annotation.Record{Name: name, Bases: []byte(strings.Repeat(unit, genes)), Table: 11}
	for i := range genes {
		g := feature.Feature{Span: feature.Span{Start: 1000*i + 101, End: 1000*i + 700}, Attributes: feature.Attributes{Probability: 1, StartProbability: 0.9}}
		if i%10 == 9 {
			g.Probability = 0.6
		}
		r.Genes = append(r.Genes, annotation.Gene{Feature: g, Number: i + 1})
	}
	return r
}

// metagenome has more records and genes than a page lists. Its longest record comes last.
func metagenome() *Collector {
	c := &Collector{}
	r := recordOf("", 6)
	for i := range 2 * maxListedRecords {
		r.Name = fmt.Sprint("contig", i)
		c.Add(r, nil)
	}
	c.Add(recordOf("longest", 8), nil)
	return c
}

func TestPageOfAMetagenomeStaysSmall(t *testing.T) {
	c := metagenome()
	var page bytes.Buffer
	if err := c.WritePage(&page, Run{}); err != nil {
		t.Fatal(err)
	}
	if c.totals.Genes != 120_008 || c.listedGenes != maxListedGenes || page.Len() > 4<<20 {
		t.Errorf("%d genes, %d listed, in %d bytes", c.totals.Genes, c.listedGenes, page.Len())
	}
}

func TestPageInChromium(t *testing.T) {
	shared := startBrowser(t)
	run := func(name string, test func(b *browser)) {
		t.Run(name, func(t *testing.T) {
			b := &browser{t, shared.session}
			test(b)
			b.expectQuietConsole()
		})
	}
	const firstID = `$("#table td").textContent`
	const count, view = `$("#count").textContent`, `$("#range").value`

	run("genome", func(b *browser) {
		c := &Collector{}
		c.Add(recordOf("plasmid", 10), nil)
		c.Add(recordOf("chromosome", 100), nil)
		b.open(c, Run{
			Title: "sample", Prefix: "s.", Decisions: []Decision{{"Mode", "single", "One organism."}},
			Profile: &gene.Profile{TrainingGenes: 110, UpstreamSignals: []gene.Signal{{
				Name: "Shine-Dalgarno", Share: 0.8, Bases: [][4]float64{{1, 0, 0, 0}, {0, 0, 0.5, 0.5}}, Spacers: []float64{0, 0.25, 0.75},
			}}},
		})
		b.expect(`$("#figures").innerText.replaceAll("\n", "|")`,
			"Genes|110|Bases|110,000|Records|2|Coding density|60.0%|Partial genes|0|Expected false calls|4")
		b.expect(`$("#decisions").innerText`, "Mode\tsingle\tOne organism.")
		b.expect(`[...document.querySelectorAll("#charts rect")].some((r) => r.textContent === "600–659 bases: 110")`, true)
		b.expect(`$("#signals .note").textContent`, "80.0% of genes; commonest spacer 2")
		// A certain base carries two bits, and one of two carries half of one bit.
		b.expect(`(([a], [, g]) => Math.round(a.getBoundingClientRect().height / g.getBoundingClientRect().height))`+
			`(document.querySelectorAll("#signals .A"), document.querySelectorAll("#signals .G"))`, 4.0)
		b.expect(`$("#listed-note").hidden`, true)

		b.expect(count, "1–15 of 110")
		b.click("#next")
		b.expect(firstID, "s.chromosome_6")
		b.retype("#search", "PLASMID_1")
		b.expect(count, "1–2 of 2")
		b.retype("#search", "chromosome:2,700-4,101")
		b.expect(count, "1–3 of 3")
		b.retype("#search", "")
		b.click(`#filter [value="doubtful"]`)
		b.expect(count, "1–11 of 11")
		b.click("#table th:nth-child(2) button")
		b.click("#table th:nth-child(2) button")
		b.expect(firstID, "s.chromosome_100")
		b.click(`#filter [value="all"]`)

		b.expect(view, "1-20,000")
		b.click("#pan-right")
		b.click("#zoom-in")
		b.expect(view, "15,001-25,000")
		b.drag("#track", 0, 100, 100)
		b.expect(`parseRange(`+view+`)[0] < 14500`, true)
		b.scroll("#track", 300)
		b.expect(`(([from, to]) => to - from + 1)(parseRange(`+view+`))`, 20000.0)
		b.retype("#range", "2001-2800")
		b.drag("#track", 0, -51, 0) // a click in frame +1
		b.expect(`$("#detail").textContent`, "s.chromosome_3 · 2,101–2,700 (+) · 600 bases · probability 1.000 · start ATG with probability 0.900")
		b.expect(`$("#table .chosen td").textContent`, "s.chromosome_3")
		b.retype("#search", "plasmid_5")
		b.click("#table tbody tr")
		b.expect(`$("#record").value + " " + `+view, "plasmid (10,000 bp) 1,102-7,701")
	})

	run("names stay text", func(b *browser) {
		const name = `</script><b>"&amp;<!--/*SCRIPT*/`
		c, r := &Collector{}, recordOf(name, 1)
		r.Description = name
		c.Add(r, nil)
		b.open(c, Run{Title: name, Decisions: []Decision{{name, name, name}}})
		b.expect(firstID, name+"_1")
		b.expect(`$("h1").textContent`, name)
		b.expect(`$("b")`, nil)
	})

	run("metagenome", func(b *browser) {
		b.open(metagenome(), Run{})
		b.expect(`$("#figures dd").textContent`, "120,008")
		b.expect(`$("#listed-note").innerText.includes("50,000 of 120,008 genes")`, true)
		b.expect(`$("#record").value`, "longest (8,000 bp)")
		b.retype("#search", "contig7777_")
		b.expect(count, "1–6 of 6")
	})

	run("no genes", func(b *browser) {
		c := &Collector{}
		c.Add(recordOf("empty", 0), nil)
		b.open(c, Run{})
		b.expect(`$("#figures dd").textContent`, "0")
		b.expect(`$("#track")`, nil)
	})
}
