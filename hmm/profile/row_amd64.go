//go:build !purego

package profile

import "golang.org/x/sys/cpu"

//go:noescape
func fillAVX2(r *row) int32

func (r *row) fill() int32 {
	if cpu.X86.HasAVX2 {
		return fillAVX2(r)
	}
	return r.fillGo()
}
