package family

import (
	"genewren/gene/internal/network"
	"genewren/gene/internal/num"
	"genewren/gene/internal/orf"
)

// rareStarts has a bit for each of ATA, ATC, ATT and CTG.
const rareStarts uint64 = 1<<0o14 | 1<<0o15 | 1<<0o17 | 1<<0o36

func (j *job) isRare(c *candidate, st *orf.Start) bool {
	return c.hasRare && !st.Open && rareStarts>>j.s.Strands[c.Strand].At(st.At)&1 != 0
}

// appendRareStarts appends the rare codons upstream of an orf's best start that would beat it, were they common.
func (j *job) appendRareStarts(o *orf.ORF, common *orf.Start) (added bool) {
	allowed := rareStarts & j.Judge.Code.Initiators
	strand, blend, w := &j.s.Strands[o.Strand], j.Judge.Blend, &j.Judge.Weights
	table := &blend[0].Coding
	begin := max(o.Begin, common.At-3*rareReach)
	triplets, own := strand.Between(begin, common.At+1), 0
	for i := len(triplets) - 4; i >= 0; i -= 3 {
		own += int(table[int(triplets[i]%64)<<6|int(triplets[i+3]%64)])
		if allowed>>triplets[i]&1 == 0 {
			continue
		}
		at := begin + int32(i)
		coding := w.Coding*float32(own)/orf.ScoreScale + blend.NoStop()*float32(common.At-at)/3
		if coding < leastRareCoding {
			break
		}
		if coding+withShineDalgarno*num.Indicator(hasShineDalgarno(strand, at))+usualStartCodon[0] < common.Upstream+common.StartCodon+leastRareLead {
			continue
		}
		st := *common
		st.At, st.Kind = at, 0
		blend.ScoreStart(strand, &st, o.Stop)
		lead := coding + st.Upstream - common.Upstream + w.Early*(st.Early-common.Early) + st.StartCodon - common.StartCodon
		if lead < leastRareLead || !j.s.IsCertain(o.Strand, at) {
			continue
		}
		st.StartCodon += rareCodonWeight
		st.Coding, st.Weight, st.Share = st.Coding+coding, st.Weight+lead+rareCodonWeight, 0
		st.Probability = common.Probability * num.Exp(rareLeadPower*num.Smaller(lead, mostRareLead)+rareCodonWeight)
		j.starts, added = append(j.starts, st), true
	}
	return added
}

// correctStarts weighs each start of a candidate by where it falls in the family. The hit's residues begin at from.
func (j *job) correctStarts(c *candidate, hit *Hit, from int32) {
	starts := j.startsOf(&c.ORF)
	j.options, j.measures = j.options[:0], num.Resize(j.measures, len(starts)*startMeasures)
	for i := range starts {
		x := j.measures[i*startMeasures:][:startMeasures]
		j.measureStart(x, c, &starts[i], hit, from)
		j.options = append(j.options, network.Option{Input: network.Input{Measures: x}, Offset: num.Ln(starts[i].Probability)})
	}
	if j.Witness != nil {
		j.Witness.Starts(&c.ORF, starts, j.options)
		return
	}
	for i := range starts {
		starts[i].Probability = j.options[i].Offset + startVote*j.Start.Score(&j.options[i].Input)
	}
	softmax(starts)
}

// softmax turns the starts' Probability from log-odds into what it says.
func softmax(starts []orf.Start) {
	highest, total := starts[mostProbable(starts)].Probability, float32(0)
	for i := range starts {
		starts[i].Probability = num.Exp(starts[i].Probability - highest)
		total += starts[i].Probability
	}
	for i := range starts {
		starts[i].Probability /= total
	}
}
