//go:build !amd64 || purego

package profile

func (r *row) fill() int32 { return r.fillGo() }
