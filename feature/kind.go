package feature

import (
	"fmt"
	"strings"

	"genewren/internal/decimal"
)

// Kind says what a Feature is.
type Kind uint8

// The kinds. The zero value is a protein-coding gene.
const (
	CDS Kind = iota
	TRNA
	RRNA
	TmRNA
	CRISPR
	Kinds // their number: for kind := range Kinds
)

var (
	kindNames = [Kinds]string{"cds", "trna", "rrna", "tmrna", "crispr"}
	kindTypes = [Kinds]string{"CDS", "tRNA", "rRNA", "tmRNA", "repeat_region"}
)

// KindNames lists what [ParseKind] accepts, for help and error messages.
const KindNames = "cds, trna, rrna, tmrna or crispr"

// String returns the kind as flags and IDs spell it.
func (k Kind) String() string { return kindNames[k] }

// Type returns the kind as GFF3, GenBank and the feature table spell it.
func (k Kind) Type() string { return kindTypes[k] }

// IsRNA reports whether the kind is an RNA gene.
func (k Kind) IsRNA() bool { return k == TRNA || k == RRNA || k == TmRNA }

// ParseKind is the inverse of [Kind.String], in either case.
func ParseKind(name string) (Kind, error) {
	for kind := range Kinds {
		if strings.EqualFold(name, kind.String()) {
			return kind, nil
		}
	}
	return 0, fmt.Errorf("%q is not a kind of feature: use %s", name, KindNames)
}

// AppendIDSuffix appends what follows the record's name in an ID: _7 for a CDS, _trna_7 for a tRNA.
func (k Kind) AppendIDSuffix(dst []byte, number int) []byte {
	if dst = append(dst, '_'); k != CDS {
		dst = append(append(dst, k.String()...), '_')
	}
	return decimal.AppendInt(dst, number)
}

// Counter numbers the features of one record, each kind from 1.
type Counter [Kinds]int

// Next returns the number of the next feature of a kind.
func (c *Counter) Next(k Kind) int {
	c[k]++
	return c[k]
}
