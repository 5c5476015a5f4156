//go:build !purego

#include "textflag.h"

// Byte offsets into Motifs.
#define SECOND 2080
#define THIRD 4160
#define OFFSETS 6240

// TRIPLETS leaves the product of the three triplet factors at window position
// CX+AT in Y, and their row offsets in R8, R9 and R10.
#define TRIPLETS(AT, Y) \
	MOVBQZX AT(DX)(CX*1), R8         \
	MOVBQZX (AT+3)(DX)(CX*1), R9     \
	MOVBQZX (AT+6)(DX)(CX*1), R10    \
	SHLQ    $5, R8                   \
	SHLQ    $5, R9                   \
	SHLQ    $5, R10                  \
	VMOVUPS (SI)(R8*1), Y            \
	VMULPS  SECOND(SI)(R9*1), Y, Y   \
	VMULPS  THIRD(SI)(R10*1), Y, Y

// func motifOddsAssembly(odds *Vector, m *Motifs, w *Window)
TEXT ·motifOddsAssembly(SB), NOSPLIT, $0-24
	MOVQ   odds+0(FP), DI
	MOVQ   m+8(FP), SI
	MOVQ   w+16(FP), DX
	LEAQ   OFFSETS(SI), BX
	XORQ   CX, CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

loop:
	TRIPLETS(0, Y2)
	VFMADD231PS (BX), Y2, Y0
	TRIPLETS(1, Y3)
	VFMADD231PS 32(BX), Y3, Y1
	ADDQ        $64, BX
	ADDQ        $2, CX
	CMPQ        CX, $36
	JLT         loop
	VADDPS      Y1, Y0, Y0
	VMOVUPS     Y0, (DI)
	VZEROUPPER
	RET

#define ACCUMULATE(ADDRESS) \
	VADDPS  ADDRESS, Y2, Y3 \
	VMOVUPS Y3, ADDRESS

// func motifCountsAssembly(counts, m *Motifs, w *Window, scale *Vector)
TEXT ·motifCountsAssembly(SB), NOSPLIT, $0-32
	MOVQ    counts+0(FP), DI
	MOVQ    m+8(FP), SI
	MOVQ    w+16(FP), DX
	MOVQ    scale+24(FP), AX
	VMOVUPS (AX), Y0
	XORQ    CX, CX
	XORQ    BX, BX

loop:
	TRIPLETS(0, Y2)
	VMULPS OFFSETS(SI)(BX*1), Y0, Y1
	VMULPS Y1, Y2, Y2
	ACCUMULATE(OFFSETS(DI)(BX*1))
	ACCUMULATE((DI)(R8*1))
	ACCUMULATE(SECOND(DI)(R9*1))
	ACCUMULATE(THIRD(DI)(R10*1))
	ADDQ   $32, BX
	INCQ   CX
	CMPQ   CX, $36
	JLT    loop
	VZEROUPPER
	RET
