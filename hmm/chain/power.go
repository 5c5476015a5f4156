package chain

import (
	"fmt"
	"math/bits"

	"genewren/hmm/internal/vector"
)

// maxPowerWork bounds the multiplications of a power, to some seconds.
const maxPowerWork = 5e9

// Power returns a matrix, and how many times to apply it, that moves the chain
// on by so many steps: a power by repeated squaring, or else m itself, whichever
// takes less work. It fails if both take too much, which needs over 256 states.
func (m *Matrix) Power(steps int) (power Matrix, times int, err error) {
	n := float64(m.States())
	stepping, squaring := float64(steps)*float64(len(m.Values)), 2*float64(bits.Len(uint(steps)))*n*n*n
	if min(stepping, squaring) > maxPowerWork {
		return Matrix{}, 0, fmt.Errorf("%d steps are too many for a chain of %d transitions; the limit is %.0f", steps, len(m.Values), maxPowerWork/float64(len(m.Values)))
	}
	if stepping <= squaring {
		return *m, steps, nil
	}
	for square := *m; steps > 0; steps /= 2 {
		if steps%2 == 1 && power.Starts == nil {
			power = square
		} else if steps%2 == 1 {
			power = power.then(&square)
		}
		square = square.then(&square)
	}
	return power, 1, nil
}

// then multiplies two transition matrices. It makes the rows sum to 1 again,
// since each squaring would double their error.
func (m *Matrix) then(second *Matrix) Matrix {
	rows := m.Rows()
	for k, row := range rows {
		rows[k] = vector.Proportions(second.Step(row), 0, row)
	}
	return FromRows(rows)
}
