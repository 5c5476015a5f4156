package track

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"

	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/observe"
)

// Simulation draws sequences from a model, named 1, 2, ….
type Simulation struct {
	Model     *modelfile.Model
	Alphabet  *observe.Alphabet // spells them as FASTA; nil for text, one sequence a line
	Sequences int
	Length    int // observations in each
	Seed      uint64
}

const fastaLineBases = 60

// Write writes the sequences, and their true paths as Decode's TSV. The states
// and symbols of a sequence depend only on the seed and its number.
func (s Simulation) Write(sequences, paths io.Writer) error {
	layout := observe.Layout{Length: s.Length}
	perLine := s.Length
	spell := func(dst []byte, value float64, _ *rand.Rand) []byte {
		return append(observe.AppendValue(dst, value, s.Model.Symbols), ' ')
	}
	if s.Alphabet != nil {
		speller, err := s.Alphabet.Speller()
		if err != nil {
			return err
		}
		spell = func(dst []byte, value float64, r *rand.Rand) []byte { return speller(dst, int(value), r) }
		if s.Alphabet.HasFrames() {
			layout = observe.Layout{Length: 3 * s.Length, Frame: 1}
		}
		perLine = fastaLineBases / layout.Width()
	}
	writer := Options{Format: TSV, State: AllStates}.newRunWriter(s.Model.StateNames)
	text, rows := []byte(nil), []byte(writer.header())
	flush := func() error {
		_, err := sequences.Write(text)
		if err == nil {
			_, err = paths.Write(rows)
		}
		text, rows = text[:0], rows[:0]
		return err
	}
	for number := 1; number <= s.Sequences; number++ {
		sampler := hmm.NewSampler(s.Model.Model, rand.New(rand.NewPCG(s.Seed, 2*uint64(number))))
		spelling, name := rand.New(rand.NewPCG(s.Seed, 2*uint64(number)+1)), []byte(strconv.Itoa(number))
		if s.Alphabet != nil {
			text = fmt.Appendf(text, ">%s\n", name)
		} else if s.Length == 1 && number > 1 {
			text = append(text, '\n') // or the lines would read as one column
		}
		current := run{frame: layout.Frame, start: 1}
		for i := range s.Length {
			state, value := sampler.Next()
			if i > 0 && state != current.state {
				rows = writer.appendRows(rows, name, []run{current})
				current.start = current.end + 1
			}
			current.state, current.end = state, current.end+layout.Width()
			text = spell(text, value, spelling)
			if i == s.Length-1 || (i+1)%perLine == 0 {
				text = append(bytes.TrimSuffix(text, []byte(" ")), '\n')
			}
			if len(text) > 1<<16 {
				if err := flush(); err != nil {
					return err
				}
			}
		}
		rows = writer.appendRows(rows, name, []run{current})
	}
	return flush()
}
