package profile

import (
	"iter"
	"math"
	"unsafe"
)

// Bit is the score of one bit. It lets a byte hold 16 bits either way.
const Bit = 8

// Impossible is the score of what cannot happen. Two of them and any real score still fit in 32 bits.
const Impossible = -1 << 29

// A State is one of the three of a node.
type State uint8

// The states. Match and Insert each take a symbol; Insert takes it at the background's odds.
const (
	Match State = iota
	Insert
	Delete
)

// A Move is a transition. It is kept at the node that it leads to. MatchInsert and
// InsertInsert stay within a node; the others come from the node before.
// At node 0, MatchMatch and MatchDelete are the moves that begin the model.
type Move uint8

// The moves. There is none between Insert and Delete.
const (
	MatchMatch Move = iota
	InsertMatch
	DeleteMatch
	MatchInsert
	InsertInsert
	MatchDelete
	DeleteDelete
	Moves // their number
)

// lanes is the number of nodes that a kernel fills at once.
const lanes = 8

// A Profile is a read-only view of scores: a row of one signed byte a node for each
// move and then for each symbol, and a few bytes that kernels may read beyond them.
type Profile struct {
	nodes, symbols int
	scores         []int8
}

// Size returns the length of a profile's [Profile.Data].
func Size(nodes, symbols int) int { return (int(Moves)+symbols)*nodes + lanes }

// View returns the profile at the front of data, without copying. It panics if data is shorter than [Size].
func View(data string, nodes, symbols int) Profile {
	data = data[:Size(nodes, symbols)]
	return Profile{nodes, symbols, unsafe.Slice((*int8)(unsafe.Pointer(unsafe.StringData(data))), len(data))}
}

// Data returns the scores as [View] takes them.
func (p Profile) Data() string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(p.scores))), len(p.scores))
}

// Nodes returns the length of the model.
func (p Profile) Nodes() int { return p.nodes }

// Symbols returns the size of the alphabet. A symbol at or above it is unknown, and scores 0 everywhere.
func (p Profile) Symbols() int { return p.symbols }

// Move returns the score of a move into a node.
func (p Profile) Move(m Move, node int) int { return int(p.scores[int(m)*p.nodes+node]) }

// Emission returns the score of a symbol in a node's match state.
func (p Profile) Emission(symbol uint8, node int) int {
	if int(symbol) >= p.symbols {
		return 0
	}
	return int(p.scores[(int(Moves)+int(symbol))*p.nodes+node])
}

// Ends price the nodes that an alignment leaves out before its first match and after its
// last. Each end takes the best of deleting those nodes, Skip and, if it applies, Cut.
// Symbols outside the alignment are free. The zero value leaves nodes out for nothing.
type Ends struct {
	Skip int // anywhere
	Cut  int // where the alignment reaches the sequence's first or last symbol, as in a fragment
}

// Whole aligns the whole model to a part of the sequence.
func Whole() Ends { return Ends{Impossible, Impossible} }

// Local aligns a part of the model to a part of the sequence. All parts of the model are about equally likely.
func (p Profile) Local() Ends {
	n := float64(p.nodes)
	skip := int(math.Round(-Bit * math.Log2(n*(n+1)/2) / 2))
	return Ends{skip, skip}
}

// A Band holds the diagonals from Low to High. A state lies on the diagonal
// of its node less the position of the last symbol taken.
type Band struct {
	Low, High int
}

// Unbanded holds every diagonal.
func Unbanded() Band { return Band{-1 << 30, 1 << 30} }

// Around returns the band within reach of the diagonal through a position and a node.
func Around(position, node, reach int) Band {
	return Band{node - position - reach, node - position + reach}
}

// nodesAt returns the nodes, from to to-1, that lie in the band at a position.
func (b Band) nodesAt(position, nodes int) (from, to int) {
	return max(position+b.Low, 0), min(position+b.High+1, nodes)
}

// An Alignment takes the symbols From to To-1 through the nodes FromNode to ToNode-1.
type Alignment struct {
	Score            int // Impossible if there is no alignment
	From, To         int
	FromNode, ToNode int
	Path             []State // begins and ends with Match
}

// Bits returns the score in bits.
func (a Alignment) Bits() float64 { return float64(a.Score) / Bit }

// Matches yields the position and the node of each match state on the path.
func (a Alignment) Matches() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		position, node := a.From, a.FromNode
		for _, state := range a.Path {
			if state == Match && !yield(position, node) {
				return
			}
			if state != Delete {
				position++
			}
			if state != Insert {
				node++
			}
		}
	}
}
