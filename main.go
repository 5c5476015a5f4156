// Genewren finds the protein and RNA genes of bacteria, archaea and their
// viruses, and runs hidden Markov models over sequences.
package main

import (
	"os"

	"genewren/cmd"
)

func main() {
	os.Exit(cmd.Execute())
}
