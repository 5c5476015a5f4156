package track

import (
	"io"
	"slices"
	"strings"

	"genewren/hmm"
	"genewren/hmm/modelfile"
	"genewren/internal/observe"
)

// Posterior writes a row for each observation, with the probability of each state there.
func (m HMM) Posterior(w io.Writer, next Source, o Options) error {
	engine, states, symbols := hmm.NewEngine(m.Model.Model), m.States(), modelNames(m.Symbols)
	if o.Format == BedGraph {
		o.State = max(o.State, 0)
	}
	columns := o.posteriorColumns(m.StateNames())
	prepare := func(j job) ([]section, error) {
		x := j.Sequence(j.frames[0])
		posterior, err := engine.Posterior(x.Sequence)
		if err != nil {
			return nil, x.Explain(err)
		}
		return []section{o.table(x, symbols, len(columns), func(p *page, from, to int) []columnGroup {
			return o.posteriorGroups(p, posterior, states, from, to, to == x.Len())
		})}, nil
	}
	return stream{header: o.tableHeader(columns), newPreparer: always(prepare)}.write(w, o.Region.only(next), o.Threads)
}

// posteriorColumns names the columns of numbers.
func (o Options) posteriorColumns(states []string) (columns []string) {
	shown := states
	if o.State != AllStates {
		shown = states[o.State : o.State+1]
	}
	add := func(wanted bool, prefix string, names []string) {
		for _, name := range names {
			if wanted {
				columns = append(columns, prefix+name)
			}
		}
	}
	add(true, "", shown)
	add(o.Forward, "forward_", shown)
	add(o.Backward, "backward_", shown)
	for _, from := range shown {
		add(o.Xi, "xi_"+from+"_", states)
	}
	return columns
}

// columnGroup is neighbouring columns of some observations, in reading order.
type columnGroup struct {
	values       []float64
	stride       int // between observations
	first, count int // within one
	known        int // observations that have values; the rest are NA
}

func (o Options) posteriorGroups(p *page, posterior *hmm.Posterior, states, from, to int, reachesEnd bool) (groups []columnGroup) {
	n, perRow := to-from, 3*states
	if o.Xi {
		perRow += states * states
	}
	free := p.scratch(n * perRow)
	group := func(wanted bool, perState int) []float64 {
		if !wanted {
			return nil
		}
		g := columnGroup{values: free[:n*states*perState], stride: states * perState, count: states * perState, known: n}
		if o.State != AllStates {
			g.first, g.count = o.State*perState, perState
		}
		free, groups = free[len(g.values):], append(groups, g)
		return g.values
	}
	posterior.Fill(group(true, 1), from, to)
	if o.Forward || o.Backward || o.Xi {
		posterior.FillTables(group(o.Forward, 1), group(o.Backward, 1), group(o.Xi, states), from, to)
	}
	if o.Xi && reachesEnd {
		groups[len(groups)-1].known--
	}
	return groups
}

// tableHeader returns the header of a table of observations. A name that is
// taken, as by a state called end, gets state_ before it.
func (o Options) tableHeader(columns []string) string {
	if o.Format == BedGraph {
		return ""
	}
	names := []string{"seqid", "frame", "start", "end", "symbol"}
	taken := map[string]bool{}
	for i, name := range slices.Concat(names, columns) {
		for taken[name] {
			name = "state_" + name
		}
		if taken[name] = true; i >= 5 {
			names = append(names, modelName(name))
		}
	}
	return strings.Join(names, "\t") + "\n"
}

// table returns a row for each observation in the region. numbers gives the
// columns of a range of observations.
func (o Options) table(x observe.Sequence, symbols []string, columns int, numbers func(p *page, from, to int) []columnGroup) section {
	first, end := x.Flip(x.Overlapping(o.Region.bounds()))
	if first >= end {
		return section{}
	}
	prefix, startOffset := rowStart(x.Layout), 0
	if o.Format == BedGraph {
		prefix, startOffset = []byte(x.Name), -1
	}
	size := rowsPerPiece(len(prefix) + 24 + columns*(o.Precision+3))
	pieces, width := (end-1)/size-first/size+1, x.Width()
	return section{pieces, func(p *page, piece int) {
		i, step := 0, 1
		if x.Reverse() {
			piece = pieces - 1 - piece
		}
		origin := (first/size + piece) * size
		from, to := max(first, origin), min(end, origin+size)
		if x.Reverse() {
			i, step = to-from-1, -1
		}
		groups, text := numbers(p, from, to), p.text
		row, _ := x.Flip(from, to)
		for start := x.Start(row); 0 <= i && i < to-from; i, start = i+step, start+width {
			text = appendPosition(appendPosition(append(text, prefix...), start+startOffset), start+width-1)
			if o.Format != BedGraph {
				text = observe.AppendValue(append(text, '\t'), x.At(from+i), symbols)
			}
			for k := range groups {
				g := &groups[k]
				for _, value := range g.values[i*g.stride+g.first:][:g.count] {
					if i < g.known {
						text = appendNumber(text, value, o.Precision)
					} else {
						text = append(text, "\t"+modelfile.MissingName...)
					}
				}
			}
			text = append(text, '\n')
		}
		p.text = text
	}}
}
