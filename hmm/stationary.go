package hmm

import "slices"

// Stationary returns the distribution δ with δA = δ. It returns false if there
// are several, which is when the chain has more than one closed class.
func Stationary(transition [][]float64) ([]float64, bool) {
	class := closedClass(transition)
	if class == nil {
		return nil, false
	}
	// States are folded into the others one at a time (Grassmann, Taksar and
	// Heyman's elimination). It never subtracts, so rare transitions stay exact.
	n := len(class)
	a := newMatrix(n, n)
	for i, k := range class {
		for j, l := range class {
			a[i][j] = transition[k][l]
		}
	}
	leave := make([]float64, n)
	for last := n - 1; last > 0; last-- {
		leave[last] = sumOf(a[last][:last])
		for j, p := range a[last][:last] {
			if p > 0 {
				for i := range last {
					a[i][j] += a[i][last] * (p / leave[last])
				}
			}
		}
	}
	shares := make([]float64, n)
	shares[0] = 1
	for j := 1; j < n; j++ {
		enter := 0.0
		for i, share := range shares[:j] {
			enter += share * a[i][j]
		}
		if enter > 0 { // kept summing to 1, since the ratios could overflow
			scaleBy(shares[:j], leave[j]/(enter+leave[j]))
			shares[j] = enter / (enter + leave[j])
		}
	}
	delta := make([]float64, len(transition))
	for i, k := range class {
		delta[k] = shares[i]
	}
	return delta, true
}

// closedClass returns the states that every state can reach. They form the
// only closed class; if there are none, there are several classes.
func closedClass(transition [][]float64) []int {
	reaches := make([][]bool, len(transition))
	for k, row := range transition {
		reaches[k] = make([]bool, len(row))
		for l, p := range row {
			reaches[k][l] = p > 0 || k == l
		}
	}
	for via, onward := range reaches {
		for _, row := range reaches {
			if row[via] {
				for l, reached := range onward {
					row[l] = row[l] || reached
				}
			}
		}
	}
	var class []int
	for l := range transition {
		if !slices.ContainsFunc(reaches, func(row []bool) bool { return !row[l] }) {
			class = append(class, l)
		}
	}
	return class
}
