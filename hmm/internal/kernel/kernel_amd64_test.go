//go:build !purego

package kernel

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestSweepKernelsWithoutAVX512(t *testing.T) {
	defer func(has bool) { cpu.X86.HasAVX512F = has }(cpu.X86.HasAVX512F)
	cpu.X86.HasAVX512F = false
	testSweepKernels(t)
}
