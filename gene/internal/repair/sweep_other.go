//go:build !amd64 || purego

package repair

func (s *sweep) advance(cells []cell, nodes []node, from int, scale *lanes) {
	s.advanceGo(cells, nodes, from, scale)
}
