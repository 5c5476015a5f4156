package gene

// Mixed reports whether the records come from several organisms, so that one model would serve them badly.
func (a *Assembly) Mixed() bool {
	if len(a.layouts) < 2 {
		return false
	}
	ch := a.chooser
	stretches := spreadOut(a.sample, mixtureBases)
	if ch.options.Table == 0 && ch.mixesCodes(stretches) {
		return true
	}
	table := ch.options.Table
	if table == 0 {
		table = standardTable
	}
	ch.screenAll(stretches, ch.screener(table))
	usage, signature := divergences(ch.crew, stretches, codeFor(table))
	return usage > mixedUsage || signature > mixedSignature
}

// spreadOut returns the leading stretches that fill a budget, of which each can take only a small part.
func spreadOut(stretches []placedStretch, budget int) []placedStretch {
	most := budget / 50
	for i, s := range stretches {
		if budget -= min(most, max(500, len(s.bases))); budget <= 0 {
			return stretches[:i+1]
		}
	}
	return stretches
}

// mixesCodes reports whether sizeable parts of the input each insist on a different stop codon.
func (ch *chooser) mixesCodes(stretches []placedStretch) bool {
	ch.screenAll(stretches, ch.screener(standardTable))
	for _, r := range recodings {
		var total, recoded, standard float32
		var unsuspected []int
		for i, s := range stretches {
			total += float32(len(s.bases))
			if ch.favours(stretches[i:i+1], r) > recodingCost {
				recoded += float32(len(s.bases))
			} else {
				unsuspected = append(unsuspected, i)
			}
		}
		if recoded <= minorityShare*total {
			continue
		}
		for _, i := range unsuspected {
			if ch.recodingGain(stretches[i:i+1], r) < -recodingCost {
				standard += float32(len(stretches[i].bases))
			}
		}
		if standard > minorityShare*total {
			return true
		}
	}
	return false
}

// divergences measures how far the records fall into two groups, in two ways. Usage is
// the choice among synonymous codons, which also varies within a genome, mostly with GC.
// Signature is the frequency of four-base words given their pattern of G/C and A/T, which hardly does.
func divergences(c crew, stretches []placedStretch, code *geneticCode) (usage, signature float32) {
	var records [][]*stretch
	index := map[*layout]int{}
	for _, s := range stretches {
		if _, seen := index[s.layout]; !seen {
			index[s.layout], records = len(records), append(records, nil)
		}
		records[index[s.layout]] = append(records[index[s.layout]], s.stretch)
	}
	codons, words := make([]halves, len(records)), make([]halves, len(records))
	c.each(len(records), func(_ crew, i int) {
		for _, s := range records[i] {
			codons[i].countCodons(s)
			words[i].countWords(s)
		}
	})
	var aminoAcid, pattern [wordKinds]uint8
	for word := range wordKinds {
		aminoAcid[word] = code.aminoAcid[word/4]*4 + uint8(word%4)
		pattern[word] = uint8(word^word>>1) & 0b01010101
	}
	c.each(2, func(_ crew, which int) {
		if which == 0 {
			usage = splitGain(codons, &aminoAcid)
		} else {
			signature = splitGain(words, &pattern)
		}
	})
	return usage, signature
}

// countCodons counts the codons of the rough parse, each with the base that follows it.
func (h *halves) countCodons(s *stretch) {
	step := 1 + len(s.orfs)/400 // an even sample stands for a long stretch
	for i := 0; i < len(s.orfs); i += step {
		if o := &s.orfs[i]; o.roughMargin > inRoughParse {
			triplets := s.strands[o.strand].between(s.starts[o.best].at, o.stop)
			for j := 3; j+3 < len(triplets); j += 3 {
				h[j%2].add(triplets[j]<<2|triplets[j+3]>>4, float32(step))
			}
		}
	}
}

// countWords counts four-base words on both strands.
func (h *halves) countWords(s *stretch) {
	const block = 32
	step := 1 + s.length()/40_000
	for from, n := int32(0), 0; from+block+3 <= s.length(); from, n = from+block*step, n+1 {
		forward := s.strands[0].between(from, from+block+1)
		reverse := s.strands[1].between(s.length()-3-from-block, s.length()-2-from)
		for i := range block {
			h[n%2].add(forward[i]<<2|forward[i+1]&3, float32(step))
			h[n%2].add(reverse[i]<<2|reverse[i+1]&3, float32(step))
		}
	}
}
