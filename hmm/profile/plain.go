package profile

import "math"

// PlainViterbi returns the score of the best alignment within a band, or Impossible.
func PlainViterbi(p Profile, sequence []uint8, ends Ends, band Band) int {
	return int(max(plain(p, sequence, ends, band, math.Max), Impossible))
}

// PlainForward returns, in bits, the summed odds of all alignments within a band, or -Inf.
func PlainForward(p Profile, sequence []uint8, ends Ends, band Band) float64 {
	return plain(p, sequence, ends, band, addOdds) / Bit
}

func addOdds(a, b float64) float64 {
	if a, b = max(a, b), min(a, b); math.IsInf(b, -1) {
		return a
	}
	return a + Bit*math.Log2(1+math.Exp2((b-a)/Bit))
}

// plain is the textbook recurrence, with join as the way to combine alternatives.
func plain(p Profile, sequence []uint8, ends Ends, band Band, join func(a, b float64) float64) float64 {
	never := math.Inf(-1)
	end := func(deleted int, atEdge bool) float64 {
		score := max(deleted, ends.Skip)
		if atEdge {
			score = max(score, ends.Cut)
		}
		if score <= Impossible {
			return never
		}
		return float64(score)
	}
	before, after := make([]int, p.nodes), make([]int, p.nodes)
	for k := range p.nodes {
		before[k], after[k] = p.deletingBefore(k), p.deletingAfter(k)
	}

	total := never
	var above map[int][3]float64
	for i, symbol := range sequence {
		row := map[int][3]float64{}
		for k, to := band.nodesAt(i, p.nodes); k < to; k++ {
			by := func(m Move) float64 { return float64(p.Move(m, k)) }
			cell := [3]float64{Match: end(before[k], i == 0), Insert: never, Delete: never}
			if c, ok := above[k-1]; ok {
				cell[Match] = join(join(cell[Match], c[Match]+by(MatchMatch)), join(c[Insert]+by(InsertMatch), c[Delete]+by(DeleteMatch)))
			}
			cell[Match] += float64(p.Emission(symbol, k))
			if c, ok := above[k]; ok {
				cell[Insert] = join(c[Match]+by(MatchInsert), c[Insert]+by(InsertInsert))
			}
			if c, ok := row[k-1]; ok {
				cell[Delete] = join(c[Match]+by(MatchDelete), c[Delete]+by(DeleteDelete))
			}
			row[k] = cell
			total = join(total, cell[Match]+end(after[k], i == len(sequence)-1))
		}
		above = row
	}
	return total
}

// deletingBefore returns the score from the beginning of the model to a node's match state.
func (p Profile) deletingBefore(node int) int {
	if node == 0 {
		return p.Move(MatchMatch, 0)
	}
	return p.deleting(0, node) + p.Move(DeleteMatch, node)
}

// deletingAfter returns the score from a node's match state to the end of the model.
func (p Profile) deletingAfter(node int) int { return p.deleting(node+1, p.nodes) }

func (p Profile) deleting(from, to int) (score int) {
	move := MatchDelete
	for k := from; k < to; k++ {
		score, move = score+p.Move(move, k), DeleteDelete
	}
	return score
}
