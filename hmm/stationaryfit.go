package hmm

import "math"

// stationaryFit estimates the transitions of a chain that starts in its
// stationary distribution δ. The objective, Σ starts·log δ(A) + Σ
// transitions·log A, has no closed-form maximum.
type stationaryFit struct {
	starts      []float64
	transitions [][]float64
}

// chainPoint is a transition matrix with its δ and objective.
type chainPoint struct {
	transition [][]float64
	delta      []float64
	objective  float64
}

// Limits of the ascent. Any gain keeps Baum-Welch climbing, so they bound only
// how much one iteration achieves.
const (
	ascentSteps    = 200
	ascentHalvings = 30
	ascentGain     = 1e-15 // relative; the rounding of the objective
)

// maximise climbs from the better of two matrices, the first of which must have
// a unique δ, and returns the best matrix found and its δ.
func (f stationaryFit) maximise(previous, unconstrained [][]float64) ([][]float64, []float64) {
	best := f.evaluate(previous)
	if other := f.evaluate(unconstrained); other.objective > best.objective {
		best = other
	}
	if impossible(best.objective) {
		// Known paths that the old matrix forbids and whose own counts leave a
		// start transient: halfway between the two, both are allowed.
		best = f.evaluate(blend(previous, unconstrained, 0.5))
	}
	for range ascentSteps {
		target, next := f.uphill(best), best
		for halvings := 0; halvings < ascentHalvings && !(next.objective > best.objective); halvings++ {
			next = f.evaluate(blend(best.transition, target, math.Ldexp(1, -halvings)))
		}
		if !(next.objective-best.objective > ascentGain*math.Abs(next.objective)) {
			break
		}
		best = next
	}
	return best.transition, best.delta
}

func (f stationaryFit) evaluate(transition [][]float64) chainPoint {
	delta, unique := Stationary(transition)
	if !unique {
		return chainPoint{objective: math.Inf(-1)}
	}
	objective := weightedLogs(f.starts, delta)
	for k, row := range transition {
		objective += weightedLogs(f.transitions[k], row)
	}
	return chainPoint{transition, delta, objective}
}

// uphill returns a transition matrix in whose direction the objective rises.
func (f stationaryFit) uphill(at chainPoint) [][]float64 {
	// The derivative of Σ starts·log δ by a(k, l) is δ(k)·pull(l), where
	// (I − A + 1δ) pull = starts/δ.
	n := len(at.delta)
	system := newMatrix(n, n+1)
	for k, row := range at.transition {
		for l, a := range row {
			system[k][l] = at.delta[l] - a
		}
		system[k][k]++
		if at.delta[k] > 0 {
			system[k][n] = f.starts[k] / at.delta[k]
		}
	}
	pull := solve(system)

	// The gradient acts as further counts. A constant added across a row changes
	// no fixed point, and the one chosen keeps the counts positive.
	target := make([][]float64, n)
	for k, row := range at.transition {
		least := math.Inf(1)
		for l, a := range row {
			if a > 0 {
				least = min(least, pull[l])
			}
		}
		counts := make([]float64, n)
		for l, a := range row {
			counts[l] = f.transitions[k][l] + a*(at.delta[k]*(pull[l]-least)+f.starts[k])
		}
		if target[k] = proportions(counts, 0, row); !isDistribution(target[k]) {
			target[k] = row // the system was singular to working precision
		}
	}
	return target
}

// weightedLogs returns Σ weights·log probabilities, with 0·log 0 = 0.
func weightedLogs(weights, probabilities []float64) float64 {
	sum := 0.0
	for i, weight := range weights {
		if weight > 0 {
			sum += weight * logOf(probabilities[i])
		}
	}
	return sum
}

// blend returns the matrix that lies the given share of the way from a to b.
func blend(a, b [][]float64, share float64) [][]float64 {
	result := newMatrix(len(a), len(a))
	for k, row := range result {
		for l := range row {
			row[l] = (1-share)*a[k][l] + share*b[k][l]
		}
	}
	return result
}

// solve overwrites a linear system, whose last column is the right-hand side,
// by Gauss-Jordan elimination and returns its solution.
func solve(system [][]float64) []float64 {
	n := len(system)
	for column := range n {
		for i := column + 1; i < n; i++ {
			if math.Abs(system[i][column]) > math.Abs(system[column][column]) {
				system[i], system[column] = system[column], system[i]
			}
		}
		pivot := system[column]
		scaleBy(pivot, 1/pivot[column])
		for i, row := range system {
			if factor := row[column]; i != column {
				for j, v := range pivot {
					row[j] -= factor * v
				}
			}
		}
	}
	solution := make([]float64, n)
	for i, row := range system {
		solution[i] = row[n]
	}
	return solution
}
