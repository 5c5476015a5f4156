//go:build !amd64 || purego

package rrna

func sift(passed *siftBlock, high, low []uint64, filter *filter) int {
	return siftGo(passed, high, low, filter)
}
