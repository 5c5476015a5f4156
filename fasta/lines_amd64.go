//go:build !purego

package fasta

import "golang.org/x/sys/cpu"

// lineBlock is the number of bytes that the kernel looks at together.
const lineBlock = 32

//go:noescape
func copyLinesAVX2(dst, src []byte) (bases, lineFeeds int)

func copyLines(dst, src []byte) (bases, lineFeeds int) {
	if !cpu.X86.HasAVX2 || len(src) < lineBlock {
		return 0, 0
	}
	return copyLinesAVX2(dst, src)
}
