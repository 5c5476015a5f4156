// Package mixture tells one organism from several.
package mixture

import (
	"genewren/gene/internal/orf"
	"genewren/gene/internal/parallel"
	"genewren/gene/internal/recode"
)

// Mixed reports whether picked stretches come from several organisms, so that one model would serve them badly.
func Mixed(ch *recode.Chooser, stretches []orf.Placed) bool {
	stretches = spreadOut(stretches, mixtureBases)
	if ch.Stated == 0 && ch.MixesCodes(stretches) {
		return true
	}
	table := ch.Stated
	if table == 0 {
		table = orf.StandardTable
	}
	ch.Screener(table).ScreenAll(ch.Threads, stretches)
	usage, signature := divergences(ch.Threads, stretches, orf.CodeFor(table))
	return usage > mixedUsage || signature > mixedSignature
}

// spreadOut returns the leading stretches that fill a budget, of which each can take only a small part.
func spreadOut(stretches []orf.Placed, budget int) []orf.Placed {
	most := budget / 50
	for i, s := range stretches {
		if budget -= min(most, max(500, len(s.Bases))); budget <= 0 {
			return stretches[:i+1]
		}
	}
	return stretches
}

// divergences measures how far the records fall into two groups, in two ways. Usage is
// the choice among synonymous codons, which also varies within a genome, mostly with GC.
// Signature is the frequency of four-base words given their pattern of G/C and A/T, which hardly does.
func divergences(t parallel.Threads, stretches []orf.Placed, code *orf.Code) (usage, signature float32) {
	var records [][]*orf.Stretch
	index := map[*orf.Layout]int{}
	for _, s := range stretches {
		if _, seen := index[s.Layout]; !seen {
			index[s.Layout], records = len(records), append(records, nil)
		}
		records[index[s.Layout]] = append(records[index[s.Layout]], s.Stretch)
	}
	codons, words := make([]halves, len(records)), make([]halves, len(records))
	t.Each(len(records), func(_ parallel.Threads, i int) {
		for _, s := range records[i] {
			orfs := 0
			for k := range s.Pieces() {
				orfs += len(s.Pieces()[k].ORFs)
			}
			// An even sample stands for a long stretch.
			for piece := range s.Loaded() {
				codons[i].addCodons(piece, 1+orfs/400)
				words[i].addWords(piece, 1+s.Length()/40_000)
			}
		}
	})
	var aminoAcid, pattern [wordKinds]uint8
	for word := range wordKinds {
		aminoAcid[word] = code.AminoAcid[word/4]*4 + uint8(word%4)
		pattern[word] = uint8(word^word>>1) & 0b01010101
	}
	t.Each(2, func(_ parallel.Threads, which int) {
		if which == 0 {
			usage = splitGain(codons, &aminoAcid)
		} else {
			signature = splitGain(words, &pattern)
		}
	})
	return usage, signature
}

// addCodons counts the codons of the rough parse, each with the base that follows it.
func (h *halves) addCodons(s *orf.Stretch, step int) {
	for i := 0; i < len(s.ORFs); i += step {
		if o := &s.ORFs[i]; o.RoughMargin > orf.InRoughParse {
			triplets := s.Strands[o.Strand].Between(s.Starts[o.Best].At, o.Stop)
			for j := 3; j+3 < len(triplets); j += 3 {
				h[j%2].add(triplets[j]<<2|triplets[j+3]>>4, float32(step))
			}
		}
	}
}

// addWords counts four-base words on both strands.
func (h *halves) addWords(s *orf.Stretch, step int32) {
	const block = 32
	for from, n := int32(0), 0; from+block+3 <= s.Length(); from, n = from+block*step, n+1 {
		forward := s.Strands[0].Between(from, from+block+1)
		reverse := s.Strands[1].Between(s.Length()-3-from-block, s.Length()-2-from)
		for i := range block {
			h[n%2].add(forward[i]<<2|forward[i+1]&3, float32(step))
			h[n%2].add(reverse[i]<<2|reverse[i+1]&3, float32(step))
		}
	}
}
