//go:build !purego

#include "textflag.h"

// The indices of a block are made in a vector and looked up one by one, which is faster than a gather.

// Shuffles that put the two codons of four pairs side by side, in the low or the high half.
DATA pairHalves<>+0(SB)/8, $0x0c09090606030300
DATA pairHalves<>+8(SB)/8, $0xffffffffffffffff
DATA pairHalves<>+16(SB)/8, $0x0c09090606030300
GLOBL pairHalves<>(SB), RODATA|NOPTR, $24

// 63 for each codon, then the factors 64 and 1.
DATA pairDigits<>+0(SB)/8, $0x014001403f3f3f3f
GLOBL pairDigits<>(SB), RODATA|NOPTR, $8

// Eight words that keep a pair, and eight that make it pair 0.
DATA pairsKept<>+0(SB)/8, $-1
DATA pairsKept<>+8(SB)/8, $-1
DATA pairsKept<>+16(SB)/8, $0
DATA pairsKept<>+24(SB)/8, $0
GLOBL pairsKept<>(SB), RODATA|NOPTR, $32

#define CONSTANTS \
	VMOVDQU      pairHalves<>+0(SB), X8  \
	VMOVDQU      pairHalves<>+8(SB), X9  \
	VPBROADCASTD pairDigits<>+0(SB), X10 \
	VPBROADCASTD pairDigits<>+4(SB), X11

// INDICES leaves in X0 those of the block at DX, and moves on.
#define INDICES \
	VMOVDQU    (DX), X0    \
	VMOVDQU    12(DX), X1  \
	VPSHUFB    X8, X0, X0  \
	VPSHUFB    X9, X1, X1  \
	VPOR       X1, X0, X0  \
	VPAND      X10, X0, X0 \
	VPMADDUBSW X11, X0, X0 \
	ADDQ       $24, DX

// SCORE leaves in R the entry of the table at SI for one of the indices on the stack.
#define SCORE(I, R) \
	MOVWLZX (2*I)(SP), R \
	MOVBQSX (SI)(R*1), R

#define ADD_TWO(I) \
	SCORE(I, R8)       \
	SCORE((I+1), R9)   \
	ADDQ R8, AX        \
	ADDQ R9, BX

#define ADD_BLOCK \
	VMOVDQU X0, (SP) \
	ADD_TWO(0)       \
	ADD_TWO(2)       \
	ADD_TWO(4)       \
	ADD_TWO(6)

// func sumPairsAVX2(table *[Pairs]int8, triplets *uint8, pairs int) int
TEXT ·sumPairsAVX2(SB), NOSPLIT, $16-32
	MOVQ table+0(FP), SI
	MOVQ triplets+8(FP), DX
	MOVQ pairs+16(FP), CX
	CONSTANTS
	XORL AX, AX
	XORL BX, BX
	SUBQ $8, CX
	JLE  last

block:
	INDICES
	ADD_BLOCK
	SUBQ $8, CX
	JGT  block

last:
	// The pairs beyond the end are taken as pair 0, and then taken away.
	INDICES
	LEAQ    pairsKept<>(SB), R8
	NEGQ    CX
	VPAND   (R8)(CX*2), X0, X0
	ADD_BLOCK
	MOVBQSX (SI), R8
	IMULQ   CX, R8
	ADDQ    BX, AX
	SUBQ    R8, AX
	MOVQ    AX, ret+24(FP)
	RET

#define RUN(I) \
	SCORE(I, R8) \
	ADDL R8, AX  \
	MOVL AX, (4*I)(DI)

// func runPairsAVX2(sums []int32, table *[Pairs]int8, triplets *uint8)
TEXT ·runPairsAVX2(SB), NOSPLIT, $16-40
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ table+24(FP), SI
	MOVQ triplets+32(FP), DX
	CONSTANTS
	XORL AX, AX
	JMP  next

block:
	INDICES
	VMOVDQU X0, (SP)
	RUN(0)
	RUN(1)
	RUN(2)
	RUN(3)
	RUN(4)
	RUN(5)
	RUN(6)
	RUN(7)
	ADDQ    $32, DI

next:
	SUBQ $8, CX
	JGE  block
	RET

#define INSERT(I, FROM, TO) \
	MOVWLZX (2*I)(SP), R8 \
	VPINSRW $I, (SI)(R8*2), FROM, TO

// CARRY widens the running sums of a block, adds those of the blocks before, and stores them.
#define CARRY(X, TOTAL, TO) \
	VPMOVSXWD X, Y0        \
	VPERMD    Y0, Y12, Y1  \
	VPADDD    TOTAL, Y0, Y0 \
	VPADDD    Y1, TOTAL, TOTAL \
	VMOVDQU   Y0, (TO)     \
	ADDQ      $32, TO

// func runTwinPairsAVX2(first []int32, second *int32, tables *TwinPairs, triplets *uint8)
TEXT ·runTwinPairsAVX2(SB), NOSPLIT, $16-48
	MOVQ     first_base+0(FP), DI
	MOVQ     first_len+8(FP), CX
	MOVQ     second+24(FP), BX
	MOVQ     tables+32(FP), SI
	MOVQ     triplets+40(FP), DX
	CONSTANTS
	VPXOR    X6, X6, X6
	VPXOR    X7, X7, X7
	VPCMPEQD Y12, Y12, Y12 // picks the last element
	JMP      next

block:
	INDICES
	VMOVDQU     X0, (SP)
	VPXOR       X2, X2, X2
	VPXOR       X3, X3, X3
	INSERT(0, X2, X2)
	INSERT(1, X3, X3)
	INSERT(2, X2, X2)
	INSERT(3, X3, X3)
	INSERT(4, X2, X2)
	INSERT(5, X3, X3)
	INSERT(6, X2, X2)
	INSERT(7, X3, X3)
	VPOR        X3, X2, X2
	VPSLLW      $8, X2, X3
	VINSERTI128 $1, X2, Y3, Y2
	VPSRAW      $8, Y2, Y2     // the first table in the low half, and the second in the high
	VPSLLDQ     $2, Y2, Y3
	VPADDW      Y3, Y2, Y2
	VPSLLDQ     $4, Y2, Y3
	VPADDW      Y3, Y2, Y2
	VPSLLDQ     $8, Y2, Y3
	VPADDW      Y3, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	CARRY(X2, Y6, DI)
	CARRY(X3, Y7, BX)

next:
	SUBQ $8, CX
	JGE  block
	VZEROUPPER
	RET
