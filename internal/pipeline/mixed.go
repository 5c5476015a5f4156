package pipeline

import (
	"hash/crc32"

	"genewren/codon"
	"genewren/fasta"
	"genewren/gene"
)

// An assembly takes a kilobyte for each record, which doubles the cost of reads. As a mixture has
// no use for one, very many short records are first judged by a sample.
const (
	sampledRecords = 3000 // more than Assembly.Mixed looks at
	manyRecords    = 4 * sampledRecords
	shortRecord    = 2000 // bases, on average
)

// assemble makes the held records an assembly, unless it is found that they are a mixture.
func (r *Run) assemble() (err error) {
	if r.settings.Mode == Auto && r.settings.Model == nil && len(r.held) >= manyRecords && r.bases < shortRecord*len(r.held) {
		// Copies of one read are all in the sample or all out of it, so it may be small.
		if records := sampleOf(r.held); len(records) >= sampledRecords/2 {
			sample, err := r.assemblyOf(records)
			if err != nil {
				return err
			}
			if r.mixed = new(sample.Mixed()); *r.mixed {
				r.noise = sample.Noise()
				return nil
			}
		}
	}
	r.assembly, err = r.assemblyOf(r.held)
	return err
}

func (r *Run) isMixed() bool {
	if r.mixed != nil {
		return *r.mixed
	}
	return r.assembly.Mixed()
}

func (r *Run) assemblyOf(records []fasta.Record) (_ *gene.Assembly, err error) {
	sequences := make([]gene.Sequence, len(records))
	for i := range records {
		if sequences[i], err = r.sequenceOf(&records[i]); err != nil {
			return nil, err
		}
	}
	return gene.NewAssembly(sequences, r.settings.options(r.settings.Threads))
}

// sampleOf picks about sampledRecords by a hash of their two ends, or of a circle's length, which no order, strand or rotation changes.
func sampleOf(records []fasta.Record) (sample []fasta.Record) {
	const endBases = 24
	var flipped []byte
	for i := range records {
		bases, key := records[i].Bases, uint32(len(records[i].Bases))
		if n := min(endBases, len(bases)); !records[i].Circular {
			flipped = codon.ReverseComplement(flipped[:0], bases[len(bases)-n:])
			key += crc32.ChecksumIEEE(bases[:n]) + crc32.ChecksumIEEE(flipped)
		}
		const golden = 0x9e3779b9 // spreads lengths evenly
		if uint64(key*golden)*uint64(len(records))>>32 < sampledRecords {
			sample = append(sample, records[i])
		}
	}
	return sample
}
