//go:build !unix

package fileio

import "os"

// Windows itself refuses to remove an open file.
func heldByAnother(*os.File) bool { return false }
