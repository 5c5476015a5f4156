// Package kernel holds the inner loops of the gene model. Each has a plain Go
// version, which is its definition, and an AVX2 version that is used where the
// processor has it. The two agree to rounding.
package kernel
