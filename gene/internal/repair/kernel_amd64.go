//go:build !purego

package repair

import "golang.org/x/sys/cpu"

//go:noescape
func advanceAVX(s *sweep, behind, ahead *cell, left, right *node, scale *lanes)

func (s *sweep) advance(cells []cell, nodes []node, from int, scale *lanes) {
	if !cpu.X86.HasAVX {
		s.advanceGo(cells, nodes, from, scale)
		return
	}
	last := len(nodes) - 1 - from
	_, _ = nodes[from+block-1], cells[reach+len(nodes)-1]
	advanceAVX(s, &cells[reach+from], &cells[reach+last], &nodes[from], &nodes[last], scale)
}

//go:noescape
func climbAVX(best [][4]int32, gains [][2]int32)

func climb(best [][4]int32, gains [][2]int32) {
	if cpu.X86.HasAVX {
		climbAVX(best[:reach+len(gains)], gains)
	} else {
		climbGo(best, gains)
	}
}
