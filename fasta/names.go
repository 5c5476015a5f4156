package fasta

import "hash/maphash"

// nameSet remembers record names by a 64-bit hash, in 11 to 22 bytes each
// however long they are. Among 100 million names, two different ones share a
// hash in one run of 3,700; the seed is new in every run.
type nameSet struct {
	seed  maphash.Seed
	slots []uint64 // open addressing; 0 is free
	count int
}

// add reports whether the name is new.
func (s *nameSet) add(name []byte) bool {
	if s.slots == nil {
		s.seed, s.slots = maphash.MakeSeed(), make([]uint64, 64)
	}
	if s.count++; 4*s.count > 3*len(s.slots) {
		old := s.slots
		s.slots = make([]uint64, 2*len(old))
		for _, hash := range old {
			if hash != 0 {
				s.insert(hash)
			}
		}
	}
	return s.insert(max(maphash.Bytes(s.seed, name), 1))
}

func (s *nameSet) insert(hash uint64) bool {
	for i := hash; ; i++ {
		switch slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot {
		case 0:
			*slot = hash
			return true
		case hash:
			return false
		}
	}
}
