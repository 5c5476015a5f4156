//go:build !purego

package fasta

import "golang.org/x/sys/cpu"

//go:noescape
func copyLinesAVX2(dst, src []byte) (bases, lineFeeds int)

func copyLines(dst, src []byte) (bases, lineFeeds int) {
	if !cpu.X86.HasAVX2 {
		return 0, 0
	}
	return copyLinesAVX2(dst, src)
}
