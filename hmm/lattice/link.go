package lattice

import "slices"

// node is a boundary that segments share.
type node struct {
	forward, backward wide
	position          int32
	reach             int32 // the most a neighbour may overlap here
	first             int32 // where its segments start in boundaries.order
	class             uint8
}

// boundaries holds all left boundaries or all right ones, by position.
type boundaries struct {
	nodes  []node
	order  []int32 // segments, grouped by node
	nodeOf []int32 // by segment

	keys, spare []uint64 // for sorting
}

func (side *boundaries) segmentsAt(node int) []int32 {
	if node+1 == len(side.nodes) {
		return side.order[side.nodes[node].first:]
	}
	return side.order[side.nodes[node].first:side.nodes[node+1].first]
}

func reachOf(s *Segment) int32 { return (s.End - s.Begin - 1) / 2 }

func beginOf(s *Segment) int32 { return s.Begin }

func endOf(s *Segment) int32 { return s.End }

func (side *boundaries) link(segments []Segment, position func(*Segment) int32) {
	n := len(segments)
	side.keys = resize(side.keys, n)
	for i := range segments {
		s := &segments[i]
		side.keys[i] = uint64(position(s))<<33 | uint64(s.Class)<<32 | uint64(i)
	}
	side.sortKeys()

	side.order, side.nodeOf = resize(side.order, n), resize(side.nodeOf, n)
	nodes := resize(side.nodes, n)[:0]
	for i, key := range side.keys {
		s := int32(key)
		reach := reachOf(&segments[s])
		if i == 0 || key>>32 != side.keys[i-1]>>32 {
			nodes = nodes[:len(nodes)+1]
			fresh := &nodes[len(nodes)-1] // the sweeps set its weights
			fresh.position, fresh.class, fresh.reach, fresh.first = int32(key>>33), uint8(key>>32)&1, reach, int32(i)
		}
		last := &nodes[len(nodes)-1]
		last.reach = min(last.reach, reach)
		side.order[i], side.nodeOf[s] = s, int32(len(nodes)-1)
	}
	side.nodes = nodes
}

// sortKeys orders side.keys, whose low halves already ascend, by a radix sort of the high halves.
func (side *boundaries) sortKeys() {
	const digitBits, fewKeys = 8, 96
	if len(side.keys) < fewKeys {
		slices.Sort(side.keys)
		return
	}
	side.spare = resize(side.spare, len(side.keys))
	lowest, span := slices.Min(side.keys)>>32, slices.Max(side.keys)>>32
	span -= lowest
	for shift := 0; span>>shift != 0; shift += digitBits {
		var offsets [1 << digitBits]int32
		for _, key := range side.keys {
			offsets[uint8((key>>32-lowest)>>shift)]++
		}
		total := int32(0)
		for digit, count := range offsets {
			offsets[digit], total = total, total+count
		}
		for _, key := range side.keys {
			digit := uint8((key>>32 - lowest) >> shift)
			side.spare[offsets[digit]] = key
			offsets[digit]++
		}
		side.keys, side.spare = side.spare, side.keys
	}
}

// resize returns n elements with undefined values, reusing s if it can.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// trace follows back-pointers from the last segment of a chain; -1 ends it.
func trace(previous []int32, last int32) []int {
	var parse []int
	for s := last; s >= 0; s = previous[s] {
		parse = append(parse, int(s))
	}
	slices.Reverse(parse)
	return parse
}
