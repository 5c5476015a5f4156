package gene

import (
	"cmp"
	"slices"
)

// gcCounts gathers genes and the sequence between them, each in the bin of its own GC content.
type gcCounts [gcBins]struct {
	dicodons  [dicodons]float32
	noncoding [64]float32
}

// addRecord counts the genes of a record, and as noncoding what no feature covers.
func (counts *gcCounts) addRecord(bases []byte, code *geneticCode, features []Feature, weight float32) {
	s := stretch{bases: bases}
	s.encode(newCrew(1), code)
	slices.SortFunc(features, func(a, b Feature) int { return cmp.Compare(a.Start, b.Start) })
	covered := int32(0)
	for _, f := range features {
		left, right := int32(f.Start-1), int32(f.End)
		if right > s.length() {
			continue
		}
		// Longer stretches are likely to hide genes, RNA or gaps.
		if between := left - covered; between >= 30 && between <= 1500 {
			var triplets [64]float32
			countTriplets(&triplets, &s.strands[0], covered, left)
			for t, count := range bothStrands(&triplets) {
				counts[gcBin(s.strands[0].gc(covered, left))].noncoding[t] += weight * count
			}
		}
		covered = max(covered, right)
		strand := &s.strands[0]
		if f.Reverse {
			strand, left, right = &s.strands[1], s.length()-right, s.length()-left
		}
		if f.Kind == ProteinGene && (right-left)%3 == 0 && right-left >= minGeneBases && code.stops.has(tga) && code.stops.has(tag) {
			countDicodons(&counts[gcBin(strand.gc(left, right))].dicodons, strand.between(left, right-3), weight)
		}
	}
}

func (counts *gcCounts) add(other *gcCounts) {
	for bin := range counts {
		addTo(counts[bin].dicodons[:], other[bin].dicodons[:])
		addTo(counts[bin].noncoding[:], other[bin].noncoding[:])
	}
}

// tables smooths the counts over neighbouring bins and turns them into scores.
func (counts *gcCounts) tables() *gcTables {
	tables, code := new(gcTables), codeFor(standardTable)
	for bin := range tables {
		var pairs [dicodons]float32
		var noncoding [64]float32
		for other := range counts {
			distance := float32(other - bin)
			weight := exp(-binSmoothing * distance * distance)
			for pair, count := range counts[other].dicodons {
				pairs[pair] += weight * count * flag(!code.stops.has(uint8(pair%64)))
			}
			for t, count := range counts[other].noncoding {
				noncoding[t] += weight * count
			}
		}
		tables[bin].estimate(&pairs, &noncoding, code)
	}
	return tables
}

func (t *gcTable) estimate(pairs *[dicodons]float32, noncoding *[64]float32, code *geneticCode) {
	const rowStrength = 200
	usage := codonTotals(pairs)
	shrink(t.Noncoding[:], noncoding[:], noncoding[:], 0)
	shrink(t.Usage[:], usage[:], usage[:], 0)
	for stop := range code.stops.all() {
		t.Usage[stop] = t.Usage[standIn(stop)] / 100
	}
	normalise(t.Usage[:])

	var peptides [len(aminoAcids)][len(aminoAcids)]float32
	for pair, count := range pairs {
		peptides[code.aminoAcid[pair/64]][code.aminoAcid[pair%64]] += count + t.Usage[pair%64]
	}
	chain, noStop := noncodingChain(&t.Noncoding), newBackground(&t.Noncoding, code).noStop
	for previous := range 64 {
		var row [64]float32
		shrink(row[:], pairs[64*previous:][:64], t.Usage[:], rowStrength)
		var byChance [len(aminoAcids)]float32
		for c, aminoAcid := range code.aminoAcid {
			byChance[aminoAcid] += exp(chain[64*previous+c])
		}
		following := &peptides[code.aminoAcid[previous]]
		for c, aminoAcid := range code.aminoAcid {
			t.Coding[64*previous+c] = quantise(ln(row[c]) - chain[64*previous+c] - noStop)
			t.Peptide[64*previous+c] = quantise(ln(following[aminoAcid]/sum(following[:])/byChance[aminoAcid]) - noStop)
		}
	}
	fillStops(&t.Coding, code.stops)
	fillStops(&t.Peptide, code.stops)
}

// countTables makes the GC tables from features, listed by genome. A large genome counts as one of tableBases.
func countTables(c crew, genomes []*Genome, tables []int, features [][]Feature) *gcTables {
	const tableBases = 2e6
	counts := make([]gcCounts, len(genomes))
	c.each(len(genomes), func(_ crew, i int) {
		byRecord := make([][]Feature, len(genomes[i].Records))
		for _, f := range features[i] {
			byRecord[f.Record] = append(byRecord[f.Record], f)
		}
		weight := smaller(1, tableBases/float32(genomes[i].bases()))
		for record, own := range byRecord {
			if len(own) > 0 {
				counts[i].addRecord(genomes[i].Records[record], codeFor(tables[i]), own, weight)
			}
		}
	})
	for i := 1; i < len(counts); i++ {
		counts[0].add(&counts[i])
	}
	return counts[0].tables()
}

// selfTrained is a genome after training from the GC tables alone.
type selfTrained struct {
	*Genome
	table    int
	organism *organism
	orfs     []foundORF
}

// foundORF is an orf that has a chance, with that of each start.
type foundORF struct {
	Feature     // at its likeliest start
	probability float32
	starts      []knownStart
}

// knownStart places a start by the length of its gene, in bases.
type knownStart struct {
	length      int
	probability float32
}

func selfTrain(g *Genome, tables *gcTables) selfTrained {
	ch := newChooser(&library{tables: tables}, Options{Table: g.Table})
	a := ch.assemble(g.sequences())
	sc := ch.screener(ch.chooseCode(a.sample))
	ch.screenAll(a.sample, sc)
	var usage [64]float32
	bases := 0
	for _, s := range a.sample {
		s.countCodons(&usage, shortlistEnough)
		bases += len(s.bases)
	}
	learned := sampleOf(a.sample, bases).train(ch.crew, sc, seedFor(tables, &usage), Training{})

	result := selfTrained{Genome: g, table: sc.code.id, organism: learned}
	result.findIn(a, sc, judges{})
	return result
}

// judge replaces what the genome is taken to hold with the findings of some judges.
func (st *selfTrained) judge(tables *gcTables, j judges) {
	ch := newChooser(&library{tables: tables}, Options{})
	st.findIn(ch.assemble(st.sequences()), ch.screener(st.table), j)
}

func (st *selfTrained) findIn(a *Assembly, sc *screener, j judges) {
	const leastGene, leastStart = 0.01, 1e-3
	f := finder{sc, blend{{sc.newScorer(st.organism), 1}}, true, j}
	st.orfs = nil
	for record := range a.layouts {
		l := &a.layouts[record]
		for i := range l.stretches {
			s := &l.stretches[i]
			f.screen(a.chooser.crew, s)
			f.judgeEach(a.chooser.crew, s, leastGene)
			for _, o := range s.orfs {
				if o.probability < leastGene {
					continue
				}
				span, _ := l.span(s, &o, &s.starts[o.best])
				found := foundORF{Feature: Feature{Span: span, Record: record}, probability: o.probability}
				for _, rival := range s.startsOf(&o) {
					if rival.probability > leastStart {
						found.starts = append(found.starts, knownStart{int(o.end() - rival.at), rival.probability})
					}
				}
				st.orfs = append(st.orfs, found)
			}
			s.release()
		}
	}
}

// calls lists the orfs above a half.
func (st *selfTrained) calls() (calls []Feature) {
	for _, o := range st.orfs {
		if o.probability > 0.5 {
			calls = append(calls, o.Feature)
		}
	}
	return calls
}

// annotatedTables counts the first GC tables, from annotation.
func annotatedTables(c crew, genomes []*Genome) *gcTables {
	tables, features := make([]int, len(genomes)), make([][]Feature, len(genomes))
	for i, g := range genomes {
		tables[i], features[i] = g.Table, g.Annotation
	}
	return countTables(c, genomes, tables, features)
}

// recountTables counts the GC tables from self-trained calls, which come from many more organisms.
func recountTables(c crew, trained []selfTrained) *gcTables {
	genomes, tables, features := make([]*Genome, len(trained)), make([]int, len(trained)), make([][]Feature, len(trained))
	for i := range trained {
		genomes[i], tables[i], features[i] = trained[i].Genome, trained[i].table, trained[i].calls()
	}
	return countTables(c, genomes, tables, features)
}

func selfTrainAll(c crew, genomes []*Genome, tables *gcTables) []selfTrained {
	trained := make([]selfTrained, len(genomes))
	c.each(len(genomes), func(_ crew, i int) { trained[i] = selfTrain(genomes[i], tables) })
	return trained
}
