//go:build !purego

#include "textflag.h"

// The indices of eight pairs are made in a vector and looked up one by one, which is
// faster than a gather on most processors. Pairs beyond the end get index 0, and are taken off again.

// These pick the codons of four pairs into the low half of a vector, and into the high half.
DATA pairs<>+0(SB)/8, $0x0c09090606030300
DATA pairs<>+8(SB)/8, $0xffffffffffffffff
DATA pairs<>+16(SB)/8, $0xffffffffffffffff
DATA pairs<>+24(SB)/8, $0x0c09090606030300

// The factors of a pair's codons.
DATA pairs<>+32(SB)/8, $0x0140014001400140
DATA pairs<>+40(SB)/8, $0x0140014001400140

// A window on these keeps the first pairs.
DATA pairs<>+48(SB)/8, $0x3f3f3f3f3f3f3f3f
DATA pairs<>+56(SB)/8, $0x3f3f3f3f3f3f3f3f
DATA pairs<>+64(SB)/8, $0
DATA pairs<>+72(SB)/8, $0
GLOBL pairs<>(SB), RODATA|NOPTR, $80

// BEGIN turns the triplets in CX into pairs, and leaves in R11 how many more fill the last eight.
#define BEGIN \
	DECL    CX                      \
	MOVL    $0xaaaaaaab, AX         \
	IMULQ   AX, CX                  \
	SHRQ    $33, CX                 \
	MOVQ    CX, R11                 \
	NEGQ    R11                     \
	ANDQ    $7, R11                 \
	LEAQ    pairs<>(SB), R12        \
	VMOVDQU 32(R12), X3             \
	XORL    R8, R8                  \
	XORL    R9, R9

// INDICES stores those of the next eight pairs on the stack.
#define INDICES \
	XORL       AX, AX               \
	CMPQ       CX, $8               \
	CMOVQLT    R11, AX              \
	VMOVDQU    (SI), X0             \
	VMOVDQU    12(SI), X1           \
	VPSHUFB    (R12), X0, X0        \
	VPSHUFB    16(R12), X1, X1      \
	VPOR       X1, X0, X0           \
	VPAND      48(R12)(AX*2), X0, X0 \
	VPMADDUBSW X3, X0, X0           \
	VMOVDQU    X0, (SP)             \
	ADDQ       $24, SI

#define LOOK(TABLE, SUM) \
	MOVBQSX (TABLE)(AX*1), BX \
	ADDQ    BX, SUM

#define ONCE(PAIR, SUM) \
	MOVWLZX (2*PAIR)(SP), AX \
	LOOK(DI, SUM)

#define TWICE(PAIR) \
	ONCE(PAIR, R8) \
	LOOK(DX, R9)

#define TAKE_OFF(TABLE, SUM) \
	MOVBQSX (TABLE), BX \
	IMULQ   R11, BX     \
	SUBQ    BX, SUM

// func sumPairsAssembly(table *[Pairs]int8, triplets []uint8) (sum int)
TEXT ·sumPairsAssembly(SB), NOSPLIT, $16-40
	MOVQ table+0(FP), DI
	MOVQ triplets_base+8(FP), SI
	MOVQ triplets_len+16(FP), CX
	XORL R8, R8
	CMPQ CX, $4
	JLT  done
	BEGIN

loop:
	INDICES
	ONCE(0, R8)
	ONCE(1, R9)
	ONCE(2, R8)
	ONCE(3, R9)
	ONCE(4, R8)
	ONCE(5, R9)
	ONCE(6, R8)
	ONCE(7, R9)
	SUBQ $8, CX
	JGT  loop
	ADDQ R9, R8
	TAKE_OFF(DI, R8)

done:
	MOVQ R8, sum+32(FP)
	RET

// func sumPairsTwiceAssembly(first, second *[Pairs]int8, triplets []uint8) (firstSum, secondSum int)
TEXT ·sumPairsTwiceAssembly(SB), NOSPLIT, $16-56
	MOVQ first+0(FP), DI
	MOVQ second+8(FP), DX
	MOVQ triplets_base+16(FP), SI
	MOVQ triplets_len+24(FP), CX
	XORL R8, R8
	XORL R9, R9
	CMPQ CX, $4
	JLT  done
	BEGIN

loop:
	INDICES
	TWICE(0)
	TWICE(1)
	TWICE(2)
	TWICE(3)
	TWICE(4)
	TWICE(5)
	TWICE(6)
	TWICE(7)
	SUBQ $8, CX
	JGT  loop
	TAKE_OFF(DI, R8)
	TAKE_OFF(DX, R9)

done:
	MOVQ R8, firstSum+40(FP)
	MOVQ R9, secondSum+48(FP)
	RET
