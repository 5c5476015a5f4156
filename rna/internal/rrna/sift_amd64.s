//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// PLACE writes the position of the lowest mark in AX, and clears that mark.
#define PLACE(at) TZCNTQ AX, DX; BLSRQ AX, AX; ADDL CX, DX; MOVW DX, at(BX)

// BITS leaves in high and low the planes' bits from the ith on. i is under 8, so two loads a byte apart hold them.
#define BITS(i, high, low) \
	MOVQ 1(SI), high; MOVQ 1(R8), low; SHLQ $(8-i), high; SHLQ $(8-i), low; \
	RORXQ $i, R10, R14; RORXQ $i, R11, R15; MOVBQZX R14, R14; MOVBQZX R15, R15; ORQ R14, high; ORQ R15, low

#define WIDE_BITS(i, high, low) VPSHRDQ $i, Z1, Z0, high; VPSHRDQ $i, Z3, Z2, low

DATA places<>+0(SB)/8, $0x0706050403020100
DATA places<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA places<>+16(SB)/8, $0x1716151413121110
DATA places<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA places<>+32(SB)/8, $0x2726252423222120
DATA places<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA places<>+48(SB)/8, $0x3736353433323130
DATA places<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL places<>(SB), RODATA|NOPTR, $64

// The first loop lists the anchors, eight at a time however many there are, and the second
// keeps those that pass. Neither has a branch that depends much on the bases.
//
// func siftBMI(passed *siftBlock, high, low []uint64, filter *filter) int
TEXT ·siftBMI(SB), NOSPLIT, $64-72
	MOVQ passed+0(FP), DI
	MOVQ high_base+8(FP), SI
	MOVQ high_len+16(FP), R9
	MOVQ low_base+32(FP), R8
	DECQ R9
	SHLQ $6, R9
	XORL CX, CX
	CMPB ·useWide(SB), $0
	JNE  wide
	JMP  moreWords

word:
	MOVQ (SI), R10
	MOVQ (R8), R11
	BITS(4, AX, BX)
	ANDNQ AX, BX, AX
	BITS(7, DX, BX)
	ANDNQ BX, DX, DX
	ANDQ  DX, AX
	BITS(6, DX, R12)
	ORQ   DX, AX
	BITS(5, DX, BX)
	ORQ   DX, R12
	ORQ   BX, R12
	ANDNQ AX, R12, AX

	MOVQ    DI, BX
	POPCNTQ AX, DX
	LEAQ    (DI)(DX*2), DI

eight:
	PLACE(0)
	PLACE(2)
	PLACE(4)
	PLACE(6)
	PLACE(8)
	PLACE(10)
	PLACE(12)
	PLACE(14)
	ADDQ  $16, BX
	TESTQ AX, AX
	JNZ   eight

	ADDQ $8, SI
	ADDQ $8, R8
	ADDQ $64, CX

moreWords:
	CMPQ CX, R9
	JLT  word

listed:
	MOVQ passed+0(FP), R10
	MOVQ R10, BX
	MOVQ high_base+8(FP), SI
	MOVQ low_base+32(FP), R8
	MOVQ filter+56(FP), R9
	XORL R11, R11
	JMP  moreAnchors

anchor:
	MOVWLZX (BX), AX
	MOVW    AX, (R10)(R11*2)
	MOVL    AX, DX
	SHRL    $3, DX
	ANDL    $7, AX
	SHRXL   AX, (SI)(DX*1), CX
	SHRXL   AX, (R8)(DX*1), DX
	ANDL    $(1<<const_WordLength-1), CX
	ANDL    $(1<<const_WordLength-1), DX
	SHLL    $const_WordLength, DX
	ORL     DX, CX
	MOVL    CX, AX
	ANDL    $const_coreMask, AX
	XORL    R12, R12
	CMPL    AX, $const_coreBits
	SETEQ   R12
	IMULL   $const_hashFactor, CX
	SHRL    $(32-const_filterBits), CX
	MOVL    CX, DX
	SHRL    $6, DX
	SHRXQ   CX, (R9)(DX*8), DX
	ANDL    $1, DX
	ORL     R12, DX
	ADDQ    DX, R11
	ADDQ    $2, BX

moreAnchors:
	CMPQ BX, DI
	JNE  anchor
	MOVQ R11, ret+64(FP)
	RET

	// With AVX-512 the first loop marks eight words at a time, and lists the anchors of each at once.
wide:
	SHRQ      $6, R9
	VMOVDQU64 places<>(SB), Z8
	VPXOR     X9, X9, X9
	MOVL      $64, AX
	VPBROADCASTW AX, Z10
	JMP       moreEights

eightWords:
	MOVL       $0xff, AX
	MOVL       $8, R10
	CMPQ       R9, R10
	CMOVQLT    R9, R10
	BZHIL      R10, AX, AX
	KMOVW      AX, K1
	VMOVDQU64.Z (SI), K1, Z0
	VMOVDQU64.Z 8(SI), K1, Z1
	VMOVDQU64.Z (R8), K1, Z2
	VMOVDQU64.Z 8(R8), K1, Z3
	WIDE_BITS(4, Z4, Z5)
	VPANDNQ    Z4, Z5, Z6
	WIDE_BITS(7, Z4, Z5)
	VPANDNQ    Z5, Z4, Z4
	VPANDQ     Z4, Z6, Z6
	WIDE_BITS(6, Z4, Z7)
	VPORQ      Z4, Z6, Z6
	WIDE_BITS(5, Z4, Z5)
	VPORQ      Z4, Z7, Z7
	VPORQ      Z5, Z7, Z7
	VPANDNQ    Z6, Z7, Z6
	VMOVDQU64  Z6, (SP)
	XORL       CX, CX

wideWord:
	MOVQ         (SP)(CX*8), AX
	KMOVQ        AX, K1
	VPCOMPRESSB.Z Z8, K1, Z0
	VPMOVZXBW    Y0, Z0
	VPADDW       Z9, Z0, Z0
	VMOVDQU64    Z0, (DI)
	POPCNTQ      AX, AX
	LEAQ         (DI)(AX*2), DI
	VPADDW       Z10, Z9, Z9
	INCL         CX
	CMPL         CX, R10
	JLT          wideWord
	ADDQ         $64, SI
	ADDQ         $64, R8
	SUBQ         $8, R9

moreEights:
	TESTQ R9, R9
	JGT   eightWords
	VZEROUPPER
	JMP   listed
