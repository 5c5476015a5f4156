//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A codon to each doubleword. The high half skips four bytes, so that no load reaches beyond the block.
DATA spread<>+0(SB)/8, $0x0505040302020100
DATA spread<>+8(SB)/8, $0x0b0b0a0908080706
DATA spread<>+16(SB)/8, $0x0909080706060504
DATA spread<>+24(SB)/8, $0x0f0f0e0d0c0c0b0a
GLOBL spread<>(SB), RODATA|NOPTR, $32

// The order of a block's results, forwards and backwards.
DATA orders<>+0(SB)/8, $0x0706050403020100
DATA orders<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA orders<>+16(SB)/8, $0x08090a0b0c0d0e0f
DATA orders<>+24(SB)/8, $0x0001020304050607
GLOBL orders<>(SB), RODATA|NOPTR, $32

#define EACH(VALUE, X, Y) \
	MOVQ         $VALUE, AX \
	VMOVQ        AX, X      \
	VPBROADCASTQ X, Y

// KEYS leaves in Y twice the keys of the four codons at LOW and the four at HIGH, and notes other letters in Y7.
#define KEYS(LOW, HIGH, X, Y) \
	VMOVDQU     LOW(R9), X                 \
	VINSERTI128 $1, (HIGH-4)(R9), Y, Y     \
	VPSHUFB     Y8, Y, Y                   \
	VPSHUFB     Y, Y9, Y2                  \
	VPXOR       Y, Y2, Y2                  \
	VPOR        Y2, Y7, Y7                 \
	VPAND       Y10, Y, Y                  \
	VPMADDUBSW  Y11, Y, Y                  \
	VPMADDWD    Y12, Y, Y

// func readPlainAVX2(out []byte, bases *byte, table *[64]byte, backwards bool) (plain bool)
TEXT ·readPlainAVX2(SB), NOSPLIT, $0-49
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	MOVQ    bases+24(FP), SI
	MOVQ    table+32(FP), DX
	MOVBQZX backwards+40(FP), BX
	VMOVDQU spread<>(SB), Y8

	// Y9 maps the low four bits of A, C, G and T to the letter, and no other byte to itself.
	MOVQ        $0x47000054430041ff, AX
	VMOVQ       AX, X9
	VINSERTI128 $1, X9, Y9, Y9
	EACH(0x0606060606060606, X10, Y10)
	EACH(0x0001041000010410, X11, Y11)
	EACH(0x0001000100010001, X12, Y12)
	LEAQ        orders<>(SB), AX
	LEAQ        (BX)(BX*1), R8
	VMOVDQU     (AX)(R8*8), X13
	VPXOR       X7, X7, X7
	SUBQ        $const_codonBlock, CX // where the last block begins; it may overlap the one before
	XORL        R8, R8

block:
	CMPQ    R8, CX
	CMOVQGT CX, R8
	LEAQ    (R8)(R8*2), R9
	ADDQ    SI, R9
	KEYS(0, 24, X0, Y0)
	KEYS(12, 36, X1, Y1)
	VPACKUSDW    Y1, Y0, Y0
	VPSRLW       $1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VPSHUFB      X13, X0, X0

	// The low four bits pick from each quarter of the table, and the other two among the quarters.
	VMOVDQU   (DX), X1
	VMOVDQU   16(DX), X2
	VMOVDQU   32(DX), X3
	VMOVDQU   48(DX), X4
	VPSHUFB   X0, X1, X1
	VPSHUFB   X0, X2, X2
	VPSHUFB   X0, X3, X3
	VPSHUFB   X0, X4, X4
	VPSLLW    $3, X0, X5
	VPSLLW    $2, X0, X0
	VPBLENDVB X5, X2, X1, X1
	VPBLENDVB X5, X4, X3, X3
	VPBLENDVB X0, X3, X1, X1

	MOVQ    CX, AX
	SUBQ    R8, AX
	TESTL   BX, BX
	CMOVQEQ R8, AX
	VMOVDQU X1, (DI)(AX*1)
	CMPQ    R8, CX
	LEAQ    const_codonBlock(R8), R8
	JLT     block

	VPTEST Y7, Y7
	SETEQ  plain+48(FP)
	VZEROUPPER
	RET
