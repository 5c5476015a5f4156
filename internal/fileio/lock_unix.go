//go:build unix

package fileio

import (
	"os"
	"syscall"
)

// heldByAnother locks a file until it is closed, unless it is locked already.
func heldByAnother(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == syscall.EWOULDBLOCK
}
