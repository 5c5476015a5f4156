package annotation

import (
	"slices"

	"genewren/feature"
)

// eachPart visits every part of every gene in order of its start, as tabix and
// bedtools need, so another gene may come between two parts of one.
func (r *Record) eachPart(visit func(g *Gene, part int)) {
	type place struct{ gene, part int }
	waiting := make([]place, 0, 8) // the next part of each gene that has begun
	start := func(p place) int { return r.Genes[p.gene].Split[p.part].Start }
	for i := 0; i < len(r.Genes) || len(waiting) > 0; {
		first := 0
		for j := range waiting {
			if start(waiting[j]) < start(waiting[first]) {
				first = j
			}
		}
		if len(waiting) == 0 || i < len(r.Genes) && r.Genes[i].Start < start(waiting[first]) {
			visit(&r.Genes[i], 0)
			if len(r.Genes[i].Split) > 1 {
				waiting = append(waiting, place{i, 1})
			}
			i++
			continue
		}
		next := &waiting[first]
		visit(&r.Genes[next.gene], next.part)
		if next.part++; next.part == len(r.Genes[next.gene].Split) {
			waiting = slices.Delete(waiting, first, first+1)
		}
	}
}

// hasStartCodon reports whether g is a CDS whose 5' end is in the sequence.
func (g *Gene) hasStartCodon() bool { return g.Kind == feature.CDS && !g.NoStart }

// aminoAcidName is the INSDC's word for what a stop codon is read as.
func aminoAcidName(stop feature.RecodedStop) string {
	switch stop.AminoAcid {
	case 'U':
		return "Sec"
	case 'O':
		return "Pyl"
	}
	return "OTHER"
}
