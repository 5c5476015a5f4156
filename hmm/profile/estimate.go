package profile

import "math"

// Gap marks a column of an aligned row that holds no symbol.
const Gap = 255

// Weights returns a weight for each aligned row, so that a group of near copies counts
// about as one row: Henikoff's position-based weights, over each row's own symbols. Their mean is 1.
func Weights(rows [][]uint8) []float64 {
	weights, lengths := make([]float64, len(rows)), make([]int, len(rows))
	for column := 0; len(rows) > 0 && column < len(rows[0]); column++ {
		var seen [256]int
		kinds := 0
		for _, row := range rows {
			if seen[row[column]]++; seen[row[column]] == 1 && row[column] != Gap {
				kinds++
			}
		}
		if 2*seen[Gap] > len(rows) {
			continue // a long insertion would otherwise make its row the heaviest
		}
		for i, row := range rows {
			if row[column] != Gap {
				weights[i] += 1 / float64(kinds*seen[row[column]])
				lengths[i]++
			}
		}
	}
	sum := 0.0
	for i := range weights {
		weights[i] /= float64(max(lengths[i], 1))
		sum += weights[i]
	}
	for i := range weights {
		if weights[i] *= float64(len(rows)) / sum; sum == 0 {
			weights[i] = 1
		}
	}
	return weights
}

// Consensus marks the columns in which at least half of the weight has a symbol, and counts them.
func Consensus(rows [][]uint8, weights []float64) (columns []bool, nodes int) {
	for column := 0; len(rows) > 0 && column < len(rows[0]); column++ {
		lead := 0.0
		for i, row := range rows {
			if row[column] == Gap {
				lead -= weights[i]
			} else {
				lead += weights[i]
			}
		}
		if columns = append(columns, lead >= 0); lead >= 0 {
			nodes++
		}
	}
	return columns, nodes
}

// Counts are the weighted uses of each emission and move, by node.
type Counts struct {
	Emissions [][]float64
	Moves     [][Moves]float64
}

// NewCounts returns counts of nothing.
func NewCounts(nodes, symbols int) *Counts {
	c := &Counts{make([][]float64, nodes), make([][Moves]float64, nodes)}
	for k := range c.Emissions {
		c.Emissions[k] = make([]float64, symbols)
	}
	return c
}

// Count returns the counts of aligned rows under their [Weights], with a node for each [Consensus] column.
func Count(rows [][]uint8, symbols int) *Counts {
	weights := Weights(rows)
	columns, nodes := Consensus(rows, weights)
	c := NewCounts(nodes, symbols)
	for i, row := range rows {
		c.AddRow(row, columns, weights[i])
	}
	return c
}

// AddRow counts an aligned row, as [PathOf] reads it.
func (c *Counts) AddRow(row []uint8, columns []bool, weight float64) {
	sequence, a := PathOf(row, columns)
	c.Add(sequence, a, weight)
}

// PathOf returns the symbols and the unscored alignment of a row, in which the marked columns
// are the nodes. Gaps before its first match and after its last are taken as missing data.
func PathOf(row []uint8, columns []bool) (sequence []uint8, a Alignment) {
	steps, node := 0, -1
	for column, symbol := range row {
		if columns[column] {
			node++
		}
		switch {
		case columns[column] && symbol != Gap:
			a.Path, sequence = append(a.Path, Match), append(sequence, symbol)
			steps, a.To, a.ToNode = len(a.Path), len(sequence), node+1
		case columns[column] && steps == 0:
			a.FromNode++
		case columns[column]:
			a.Path = append(a.Path, Delete)
		case symbol != Gap && steps > 0:
			a.Path, sequence = append(a.Path, Insert), append(sequence, symbol)
		}
	}
	a.Path = a.Path[:steps]
	return sequence[:a.To], a
}

// moveBetween is indexed by two states in order. Moves stands for none.
var moveBetween = [3][3]Move{
	Match:  {MatchMatch, MatchInsert, MatchDelete},
	Insert: {InsertMatch, InsertInsert, Moves},
	Delete: {DeleteMatch, Moves, DeleteDelete},
}

// Add counts the path of a sequence's alignment.
func (c *Counts) Add(sequence []uint8, a Alignment, weight float64) {
	i, k := a.From-1, a.FromNode-1
	for step, state := range a.Path {
		if state != Delete {
			i++
		}
		if state != Insert {
			k++
		}
		if state == Match && int(sequence[i]) < len(c.Emissions[k]) {
			c.Emissions[k][sequence[i]] += weight
		}
		if step > 0 && moveBetween[a.Path[step-1]][state] != Moves {
			c.Moves[k][moveBetween[a.Path[step-1]][state]] += weight
		}
	}
}

// Scale multiplies every count, as to bring the rows' weight down to an effective number of sequences.
func (c *Counts) Scale(factor float64) {
	for k := range c.Moves {
		for s := range c.Emissions[k] {
			c.Emissions[k][s] *= factor
		}
		for m := range c.Moves[k] {
			c.Moves[k][m] *= factor
		}
	}
}

// A Prior is what is believed before any counts.
type Prior struct {
	Background []float64 // the probability of each symbol outside the model
	// Substitution[a][b] is the probability of b in a relative of a sequence with a. It
	// spreads a node's pseudocounts by the symbols seen there. If nil, Background does.
	Substitution [][]float64
	Emissions    float64        // pseudocounts for each node, in all; above 0
	Moves        [Moves]float64 // pseudocounts for each move; above 0
}

// Probabilities returns the estimated probability of each symbol in a node's match state.
func (c *Counts) Probabilities(node int, prior Prior) []float64 {
	counts, total := c.Emissions[node], 0.0
	for _, n := range counts {
		total += n
	}
	probabilities := make([]float64, len(counts))
	for b := range counts {
		expected := prior.Background[b]
		if prior.Substitution != nil && total > 0 {
			expected = 0
			for a, n := range counts {
				expected += n / total * prior.Substitution[a][b]
			}
		}
		probabilities[b] = (counts[b] + prior.Emissions*expected) / (total + prior.Emissions)
	}
	return probabilities
}

// Profile returns the scores that the counts and the prior imply, rounded and held to the range of a byte.
func (c *Counts) Profile(prior Prior) Profile {
	nodes, symbols := len(c.Moves), len(prior.Background)
	p := Profile{nodes, symbols, make([]int8, Size(nodes, symbols))}
	set := func(row, node int, odds float64) {
		p.scores[row*nodes+node] = int8(min(max(math.Round(Bit*math.Log2(odds)), math.MinInt8), math.MaxInt8))
	}
	// The moves out of a node's states, with the offset of the node that each leads to.
	type exit struct {
		move Move
		next int
	}
	states := [][]exit{
		{{MatchMatch, 1}, {MatchInsert, 0}, {MatchDelete, 1}},
		{{InsertMatch, 1}, {InsertInsert, 0}},
		{{DeleteMatch, 1}, {DeleteDelete, 1}},
	}
	for k := -1; k < nodes; k++ {
		within := func(e exit) bool { return k+e.next >= 0 && k+e.next < nodes }
		count := func(e exit) float64 {
			if within(e) {
				return prior.Moves[e.move] + c.Moves[k+e.next][e.move]
			}
			return prior.Moves[e.move]
		}
		for _, exits := range states {
			total := 0.0
			for _, e := range exits {
				total += count(e)
			}
			for _, e := range exits {
				if within(e) {
					set(int(e.move), k+e.next, count(e)/total)
				}
			}
		}
	}
	for k := range nodes {
		for s, probability := range c.Probabilities(k, prior) {
			set(int(Moves)+s, k, probability/prior.Background[s])
		}
	}
	return p
}
