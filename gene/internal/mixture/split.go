package mixture

import (
	"genewren/gene/internal/kernel"
	"genewren/gene/internal/num"
)

// wordKinds is the number of four-base words.
const wordKinds = 256

// wordTable holds a number for each word.
type wordTable [wordKinds / kernel.Width]kernel.Row

func (t *wordTable) add(word uint8, count float32) { t[word/kernel.Width][word%kernel.Width] += count }

func (t *wordTable) at(word int) float32 { return t[word/kernel.Width][word%kernel.Width] }

func (t *wordTable) addScaled(other *wordTable, scale float32) {
	for i := range t {
		kernel.Spread(t[i:i+1], []float32{scale}, &other[i])
	}
}

func (t *wordTable) dot(other *wordTable) (total float32) {
	var part [1]float32
	for i := range t {
		kernel.Dots(part[:], t[i:i+1], &other[i])
		total += part[0]
	}
	return total
}

func (t *wordTable) total() (total float32) {
	for i := range t {
		total += num.Sum(t[i][:])
	}
	return total
}

// conditional returns log P(word | its class), shrunk towards a prior, less the logs in base.
func (t *wordTable) conditional(class *[wordKinds]uint8, prior, base *wordTable) (logs wordTable) {
	const strength = 2000
	smoothed := *t
	smoothed.addScaled(prior, strength/(prior.total()+1))
	var byClass [wordKinds]float32
	for word := range wordKinds {
		byClass[class[word]] += smoothed.at(word) + 1
	}
	for word := range wordKinds {
		logs.add(uint8(word), num.Ln((smoothed.at(word)+1)/byClass[class[word]])-base.at(word))
	}
	return logs
}

// halves counts alternate parts of a record apart.
type halves [2]wordTable

// splitGain parts the records into two groups by P(word | class), and returns the
// log-likelihood that this gains for each word. A record picks its group by one
// half and is scored on the other, so chance gains nothing, however short it is.
func splitGain(records []halves, class *[wordKinds]uint8) float32 {
	var pooled wordTable
	sizes := make([]float32, len(records))
	for i := range records {
		pooled.addScaled(&records[i][0], 1)
		sizes[i] = records[i][0].total()
	}
	together := pooled.conditional(class, &pooled, &wordTable{})

	// Expectation-maximisation, from a lopsided split that the first rounds turn to the main axis of variation.
	membership := make([]float32, len(records))
	for i := range membership {
		membership[i] = num.Indicator(i%3 == 0)
	}
	var groups [2]wordTable
	const rounds, freeRounds = 12, 6
	for round := range rounds {
		groups = [2]wordTable{}
		for i, p := range membership {
			groups[0].addScaled(&records[i][0], 1-p)
			groups[1].addScaled(&records[i][0], p)
		}
		priorOdds := num.Ln((groups[1].total() + 1) / (groups[0].total() + 1))
		groups[0], groups[1] = groups[0].conditional(class, &pooled, &together), groups[1].conditional(class, &pooled, &together)
		contrast := groups[1]
		contrast.addScaled(&groups[0], -1)
		mean := pooled.dot(&contrast) / (pooled.total() + 1)
		for i := range records {
			if lean := records[i][0].dot(&contrast); round < freeRounds {
				membership[i] = num.Indicator(lean > mean*sizes[i])
			} else {
				membership[i] = num.Sigmoid(priorOdds + lean)
			}
		}
	}
	var gain, words float32
	for i, p := range membership {
		unseen := &records[i][1]
		gain += (1-p)*unseen.dot(&groups[0]) + p*unseen.dot(&groups[1])
		words += unseen.total()
	}
	return gain / (words + 1000)
}
