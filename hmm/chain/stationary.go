package chain

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"genewren/hmm/internal/vector"
)

// The reasons why Stationary fails.
var (
	ErrSeveralStationary = errors.New("the stationary distribution is not unique: the chain has several sets of states that it never leaves")
	ErrTooInterlinked    = errors.New("the states are too many and too interlinked to solve for the stationary distribution")
)

// Limits of an elimination, which no chain of up to 1,800 states reaches.
const (
	maxEliminationWork    = 2e9     // multiplications: a few seconds
	maxEliminationEntries = 1 << 23 // 130 MB
)

// Stationary returns the distribution δ with δA = δ.
func (m *Matrix) Stationary() ([]float64, error) {
	e, err := m.eliminate()
	if err != nil {
		return nil, err
	}
	return e.stationary(), nil
}

// elimination is a chain whose states were folded into the others one at a time,
// from the last to the first of an order (Grassmann, Taksar and Heyman's method).
// It never subtracts, so rare transitions stay exact. All indices are places in the order.
type elimination struct {
	order []int     // of the states
	leave []float64 // the probability that i moves to an earlier state, once the later ones are gone
	exits [][]entry // where it then goes, given that it does
	later [][]entry // the probability that i moves to each later state, as that is folded
}

type entry struct {
	place int
	value float64
}

func (m *Matrix) eliminate() (*elimination, error) {
	order, err := m.eliminationOrder()
	if err != nil {
		return nil, err
	}
	n := len(order)
	e := &elimination{order, make([]float64, n), make([][]entry, n), make([][]entry, n)}
	places := make([]int, n)
	for i, k := range order {
		places[k] = i
	}
	row, used := make([]float64, n), make([]uint64, (n+63)/64)
	add := func(j int, p float64) {
		row[j] += p
		used[j>>6] |= 1 << (j & 63)
	}
	work, entries := 0, 0
	for i := n - 1; i >= 0; i-- {
		columns, values := m.Row(order[i])
		for at, l := range columns {
			add(places[l], values[at])
		}
		for word := len(used) - 1; word >= 0; word-- {
			for used[word] != 0 {
				j := word<<6 + bits.Len64(used[word]) - 1
				p := row[j]
				row[j], used[word] = 0, used[word]&^(1<<(j&63))
				if p > 0 && j > i {
					e.later[i] = append(e.later[i], entry{j, p})
					for _, exit := range e.exits[j] {
						add(exit.place, p*exit.value)
					}
					work += len(e.exits[j])
				} else if p > 0 && j < i {
					e.exits[i] = append(e.exits[i], entry{j, p})
					e.leave[i] += p
				}
			}
		}
		for at := range e.exits[i] {
			e.exits[i][at].value /= e.leave[i]
		}
		if entries += len(e.exits[i]) + len(e.later[i]); work > maxEliminationWork || entries > maxEliminationEntries {
			return nil, ErrTooInterlinked
		}
	}
	return e, nil
}

// eliminationOrder begins with a state that every state can reach; there is none
// if the chain has several closed classes. Next come the states with the most
// neighbours, since folding a state links each way into it with each way out.
func (m *Matrix) eliminationOrder() ([]int, error) {
	into := m.Transposed()
	reaches, root := make([]bool, m.States()), 0
	for k := range reaches { // a state that all can reach leaves no other unmarked
		if !reaches[k] {
			root = k
			into.markReachable(reaches, k)
		}
	}
	clear(reaches)
	if into.markReachable(reaches, root); slices.Contains(reaches, false) {
		return nil, ErrSeveralStationary
	}
	var order []int
	for k := range reaches {
		if k != root {
			order = append(order, k)
		}
	}
	links := func(k int) int { return len(m.RowValues(k)) * len(into.RowValues(k)) }
	slices.SortStableFunc(order, func(k, l int) int { return cmp.Compare(links(l), links(k)) })
	return slices.Insert(order, 0, root), nil
}

// markReachable marks a state, and those that it leads to through unmarked ones.
func (m *Matrix) markReachable(marked []bool, from int) {
	marked[from] = true
	for pending := []int32{int32(from)}; len(pending) > 0; {
		columns, values := m.Row(int(pending[len(pending)-1]))
		pending = pending[:len(pending)-1]
		for i, l := range columns {
			if values[i] > 0 && !marked[l] {
				marked[l], pending = true, append(pending, l)
			}
		}
	}
}

func (e *elimination) stationary() []float64 {
	const largest = 0x1p64 // of a share; the ratios of shares could overflow
	// Before place i these are shares, and from it on the flow that enters each state.
	shares := make([]float64, len(e.order))
	shares[0] = 1
	for i := range shares {
		switch enter := shares[i]; {
		case i == 0 || enter == 0:
		case enter > largest*e.leave[i]:
			vector.Scale(shares, e.leave[i]/enter)
			shares[i] = 1
		default:
			shares[i] /= e.leave[i]
		}
		for _, onward := range e.later[i] {
			shares[onward.place] += shares[i] * onward.value
		}
	}
	vector.Scale(shares, 1/vector.Sum(shares))
	return e.byState(shares)
}

// potential returns an h with h = rewards + A h, for rewards whose stationary mean is 0.
func (e *elimination) potential(rewards []float64) []float64 {
	h := make([]float64, len(e.order))
	for i := len(h) - 1; i > 0; i-- { // what state i gathers until it moves to an earlier one
		h[i] = rewards[e.order[i]]
		for _, onward := range e.later[i] {
			h[i] += onward.value * h[onward.place]
		}
		h[i] /= e.leave[i]
	}
	for i := range h {
		for _, exit := range e.exits[i] {
			h[i] += exit.value * h[exit.place]
		}
	}
	return e.byState(h)
}

func (e *elimination) byState(byPlace []float64) []float64 {
	values := make([]float64, len(byPlace))
	for i, k := range e.order {
		values[k] = byPlace[i]
	}
	return values
}
