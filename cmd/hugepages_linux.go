package cmd

import (
	"runtime"
	"syscall"
)

// useHugePages asks Linux to back the next part of the heap with 2 MB pages.
// Faulting a genome's working memory in 4 kB at a time is a tenth of a run.
//
// Go has no setting for this, but it reuses the addresses of a freed block,
// and the advice stays with the addresses. The block is never touched, so it
// takes no memory, and if the advice is ignored nothing changes.
func useHugePages() {
	const workingMemory = 256 << 20 // of a large genome, or of a metagenome on a few threads
	syscall.Madvise(make([]byte, workingMemory), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
