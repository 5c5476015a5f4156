//go:build !amd64 || purego

package repair

func (s *sweep) advance(cells []cell, nodes []node, from int, scale *lanes) {
	s.advanceGo(cells, nodes, from, scale)
}

func climb(best [][4]int32, gains [][2]int32) { climbGo(best, gains) }

var fillCells, markSites = fillCellsGo, markSitesGo
