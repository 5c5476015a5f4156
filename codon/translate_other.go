//go:build !amd64 || purego

package codon

func (r *readings) readPlain(out, bases []byte, f Frame) bool { return false }
