// Command hmm times one task of the engine for engines.py, which times hmmlearn
// on the same model and symbols. Its arguments are a model file and a file with
// one symbol a byte. For each task named on standard input it prints the CPU
// seconds and a figure from the result, by which the two are seen to agree.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"runtime"
	"syscall"
	"time"

	"genewren/hmm"
	"genewren/hmm/modelfile"
)

func main() {
	runtime.GOMAXPROCS(1)
	if len(os.Args) != 3 {
		log.Fatal("usage: hmm MODEL SYMBOLS")
	}
	m := must(modelfile.Read(must(os.Open(os.Args[1])))).Model
	x := hmm.Sequence{Symbols: must(os.ReadFile(os.Args[2]))}
	// Each task begins from the model, so that building the engine's tables counts.
	tasks := map[string]func() float64{
		"likelihood": func() float64 { return hmm.NewEngine(m).Forward(x) },
		"posterior": func() (middle float64) {
			posterior := must(hmm.NewEngine(m).Posterior(x))
			gamma := make([]float64, hmm.BlockAlignment*m.States())
			for from := 0; from < x.Len(); from += hmm.BlockAlignment {
				posterior.Fill(gamma, from, min(from+hmm.BlockAlignment, x.Len()))
				if row := x.Len()/2 - from; 0 <= row && row < hmm.BlockAlignment {
					middle = gamma[row*m.States()]
				}
			}
			return middle
		},
		"viterbi": func() float64 {
			_, logProb, err := hmm.NewEngine(m).Viterbi(x)
			return must(logProb, err)
		},
		"baum-welch": func() float64 {
			counts := hmm.NewCounts(m)
			return must(counts, hmm.NewEngine(m).Expect(x, counts)).Estimate(0, hmm.Parts{}).Transition.Values[0]
		},
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		before := cpuTime()
		figure := tasks[lines.Text()]()
		fmt.Println((cpuTime() - before).Seconds(), figure)
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
