//go:build !amd64 || purego

package fasta

// copyLines leaves all to appendBases, which takes a line at a time.
func copyLines(dst, src []byte) (bases, lineFeeds int) { return 0, 0 }
