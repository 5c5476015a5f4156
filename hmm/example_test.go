package hmm_test

import (
	"fmt"

	"genewren/hmm"
	"genewren/hmm/chain"
)

func ExampleEngine() {
	model := &hmm.Model{
		Initial:    []float64{0.5, 0.5},
		Transition: chain.FromRows([][]float64{{0.9, 0.1}, {0.2, 0.8}}),
		Emission:   hmm.Categorical{{0.99, 0.01}, {0.7, 0.3}},
	}
	x := hmm.Sequence{Symbols: []byte{0, 0, 1, 0, 1}}
	engine := hmm.NewEngine(model)
	path, logProb, _ := engine.Viterbi(x)
	fmt.Printf("log P(x) = %.4f\nlog P(x, %v) = %.4f\n", engine.Forward(x), path.States(), logProb)
	// Output:
	// log P(x) = -4.5675
	// log P(x, [1 1 1 1 1]) = -5.0637
}
