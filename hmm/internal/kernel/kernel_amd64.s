//go:build !purego

// AVX2 twins of the kernels in kernel.go, other than the sweeps.

#include "go_asm.h"
#include "textflag.h"

#define EQUAL $0
#define LESS $1
#define GREATER $14

// CONSTANTS sets every lane of Y13 to 1 and of Y14 to +Inf.
#define CONSTANTS \
	VPCMPEQQ Y14, Y14, Y14 \
	VPSRLQ   $54, Y14, Y13 \
	VPSLLQ   $52, Y13, Y13 \
	VPSRLQ   $53, Y14, Y14 \
	VPSLLQ   $52, Y14, Y14

// func anyBetween(values []float64, low, high float64) bool
// The length is a multiple of 8, and both bounds are exclusive.
TEXT ·anyBetween(SB), NOSPLIT, $0-41
	MOVQ         values_base+0(FP), SI
	MOVQ         values_len+8(FP), CX
	VBROADCASTSD low+24(FP), Y4
	VBROADCASTSD high+32(FP), Y5
	VXORPD       Y6, Y6, Y6
	JMP          test

eight:
	VCMPPD LESS, (SI), Y4, Y0
	VCMPPD GREATER, (SI), Y5, Y1
	VCMPPD LESS, 32(SI), Y4, Y2
	VCMPPD GREATER, 32(SI), Y5, Y3
	VANDPD Y0, Y1, Y0
	VANDPD Y2, Y3, Y2
	VORPD  Y0, Y2, Y0
	VORPD  Y0, Y6, Y6
	ADDQ   $64, SI

test:
	SUBQ    $8, CX
	JGE     eight
	VTESTPD Y6, Y6
	SETNE   ret+40(FP)
	VZEROUPPER
	RET

// func combine2(gamma, forward, backward []float64) float64
// The number of rows is even.
TEXT ·combine2(SB), NOSPLIT, $0-80
	MOVQ gamma_base+0(FP), DI
	MOVQ gamma_len+8(FP), CX
	MOVQ forward_base+24(FP), SI
	MOVQ backward_base+48(FP), DX
	CONSTANTS
	JMP  test

rows:
	VMOVUPD     (SI), Y0
	VMOVUPD     16(DX)(CX*8), X1
	VINSERTF128 $1, (DX)(CX*8), Y1, Y1
	VMULPD      Y0, Y1, Y2
	VPERMILPD   $5, Y2, Y3
	VADDPD      Y2, Y3, Y2
	VMINPD      Y2, Y14, Y14
	VDIVPD      Y2, Y0, Y0
	VMOVUPD     Y0, (SI)
	VMULPD      Y0, Y1, Y0
	VMOVUPD     Y0, (DI)
	ADDQ        $32, SI
	ADDQ        $32, DI

test:
	SUBQ         $4, CX
	JGE          rows
	VEXTRACTF128 $1, Y14, X0
	VMINPD       X0, X14, X0
	VMOVSD       X0, ret+72(FP)
	VZEROUPPER
	RET

// ROW_SUMS leaves in Y four numbers whose sum is that of one of four rows.
#define ROW_SUMS(ROW, Y) \
	VMOVUPD     (64*ROW)(SI), Y       \
	VMOVUPD     (64*ROW+32)(SI), Y4   \
	VMULPD      (-64-64*ROW)(DX), Y, Y \
	VMULPD      (-32-64*ROW)(DX), Y4, Y4 \
	VADDPD      Y4, Y, Y

#define DIVIDE_ROW(ROW) \
	VPERMPD $(0x55*ROW), Y0, Y1       \
	VMULPD  (64*ROW)(SI), Y1, Y2      \
	VMULPD  (64*ROW+32)(SI), Y1, Y3   \
	VMOVUPD Y2, (64*ROW)(SI)          \
	VMOVUPD Y3, (64*ROW+32)(SI)       \
	VMULPD  (-64-64*ROW)(DX), Y2, Y2  \
	VMULPD  (-32-64*ROW)(DX), Y3, Y3  \
	VMOVUPD Y2, (64*ROW)(DI)          \
	VMOVUPD Y3, (64*ROW+32)(DI)

// func combine8(gamma, forward, backward []float64) float64
// One division serves four rows.
TEXT ·combine8(SB), NOSPLIT, $0-80
	MOVQ gamma_base+0(FP), DI
	MOVQ gamma_len+8(FP), CX
	MOVQ forward_base+24(FP), SI
	MOVQ backward_base+48(FP), DX
	LEAQ (DX)(CX*8), DX
	CONSTANTS
	JMP  test

rows:
	ROW_SUMS(0, Y0)
	ROW_SUMS(1, Y1)
	ROW_SUMS(2, Y2)
	ROW_SUMS(3, Y3)
	VHADDPD    Y1, Y0, Y0
	VHADDPD    Y3, Y2, Y2
	VPERM2F128 $0x21, Y2, Y0, Y1
	VBLENDPD   $12, Y2, Y0, Y0
	VADDPD     Y1, Y0, Y0
	VMINPD     Y0, Y14, Y14
	VDIVPD     Y0, Y13, Y0
	DIVIDE_ROW(0)
	DIVIDE_ROW(1)
	DIVIDE_ROW(2)
	DIVIDE_ROW(3)
	ADDQ       $256, SI
	ADDQ       $256, DI
	SUBQ       $256, DX

test:
	SUBQ         $32, CX
	JGE          rows
	VEXTRACTF128 $1, Y14, X0
	VMINPD       X0, X14, X14
	VPERMILPD    $1, X14, X0
	VMINPD       X0, X14, X14
	VMOVSD       X14, ret+72(FP)
	VZEROUPPER
	RET

// func combineTiled(gamma, forward, backward []float64, width int) float64
TEXT ·combineTiled(SB), NOSPLIT, $0-88
	MOVQ gamma_base+0(FP), DI
	MOVQ gamma_len+8(FP), CX
	MOVQ forward_base+24(FP), SI
	MOVQ backward_base+48(FP), R9
	MOVQ width+72(FP), R8
	CONSTANTS
	JMP  test

row:
	LEAQ   (R9)(CX*8), DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	XORQ   AX, AX

sum:
	VMOVUPD     (SI)(AX*8), Y2
	VMOVUPD     32(SI)(AX*8), Y3
	VFMADD231PD (DX)(AX*8), Y2, Y0
	VFMADD231PD 32(DX)(AX*8), Y3, Y1
	ADDQ        $8, AX
	CMPQ        AX, R8
	JLT         sum
	VADDPD      Y0, Y1, Y0
	VPERM2F128  $1, Y0, Y0, Y1
	VADDPD      Y0, Y1, Y0
	VPERMILPD   $5, Y0, Y1
	VADDPD      Y0, Y1, Y0
	VMINPD      Y0, Y14, Y14
	VDIVPD      Y0, Y13, Y0
	XORQ        AX, AX

divide:
	VMULPD  (SI)(AX*8), Y0, Y2
	VMULPD  32(SI)(AX*8), Y0, Y3
	VMOVUPD Y2, (SI)(AX*8)
	VMOVUPD Y3, 32(SI)(AX*8)
	VMULPD  (DX)(AX*8), Y2, Y2
	VMULPD  32(DX)(AX*8), Y3, Y3
	VMOVUPD Y2, (DI)(AX*8)
	VMOVUPD Y3, 32(DI)(AX*8)
	ADDQ    $8, AX
	CMPQ    AX, R8
	JLT     divide
	LEAQ    (SI)(R8*8), SI
	LEAQ    (DI)(R8*8), DI

test:
	SUBQ   R8, CX
	JGE    row
	VMOVSD X14, ret+80(FP)
	VZEROUPPER
	RET

// func addOuterProducts2(sums, forward, backward []float64)
TEXT ·addOuterProducts2(SB), NOSPLIT, $0-72
	MOVQ    sums_base+0(FP), DI
	MOVQ    forward_base+24(FP), SI
	MOVQ    forward_len+32(FP), CX
	MOVQ    backward_base+48(FP), DX
	VMOVUPD (DI), Y0
	JMP     test

row:
	VBROADCASTF128 (SI), Y1
	VPERMILPD      $12, Y1, Y1
	VBROADCASTF128 (DX)(CX*8), Y2
	VMULPD         Y1, Y2, Y1
	VADDPD         Y1, Y0, Y0
	ADDQ           $16, SI

test:
	SUBQ    $2, CX
	JGE     row
	VMOVUPD Y0, (DI)
	VZEROUPPER
	RET

#define ADD_PRODUCTS(offset, low, high) \
	VBROADCASTSD offset(SI), Y10 \
	VFMADD231PD  Y8, Y10, low    \
	VFMADD231PD  Y9, Y10, high

#define ADD_TO_SUMS(low, high) \
	VADDPD  (AX), low, low     \
	VADDPD  32(AX), high, high \
	VMOVUPD low, (AX)          \
	VMOVUPD high, 32(AX)       \
	ADDQ    R8, AX

// func addOuterProductsTiled(sums, forward, backward []float64, width int)
// A tile of sums is 4 rows, from byte R10 of a forward row, by 8 columns, from
// byte R11 of a backward row. There is at least one row of each.
TEXT ·addOuterProductsTiled(SB), NOSPLIT, $0-80
	MOVQ sums_base+0(FP), DI
	MOVQ forward_len+32(FP), R9
	SHLQ $3, R9
	MOVQ width+72(FP), R8
	SHLQ $3, R8
	XORQ R10, R10

tiles:
	XORQ R11, R11

tile:
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7
	MOVQ   forward_base+24(FP), SI
	ADDQ   R10, SI
	MOVQ   backward_base+48(FP), DX
	ADDQ   R11, DX
	MOVQ   R9, CX
	SUBQ   R8, CX

row:
	VMOVUPD (DX)(CX*1), Y8
	VMOVUPD 32(DX)(CX*1), Y9
	ADD_PRODUCTS(0, Y0, Y1)
	ADD_PRODUCTS(8, Y2, Y3)
	ADD_PRODUCTS(16, Y4, Y5)
	ADD_PRODUCTS(24, Y6, Y7)
	ADDQ    R8, SI
	SUBQ    R8, CX
	JGE     row

	LEAQ (DI)(R11*1), AX
	ADD_TO_SUMS(Y0, Y1)
	ADD_TO_SUMS(Y2, Y3)
	ADD_TO_SUMS(Y4, Y5)
	ADD_TO_SUMS(Y6, Y7)
	ADDQ $64, R11
	CMPQ R11, R8
	JLT  tile
	LEAQ (DI)(R8*4), DI
	ADDQ $32, R10
	CMPQ R10, R8
	JLT  tiles
	VZEROUPPER
	RET

// func addBySymbolAVX2(sums, gamma []float64, symbols []byte, width, turnMask int)
// Rows of 2 go to turnMask+1 tables in turn.
TEXT ·addBySymbolAVX2(SB), NOSPLIT, $0-88
	MOVQ sums_base+0(FP), DI
	MOVQ gamma_base+24(FP), SI
	MOVQ symbols_base+48(FP), DX
	MOVQ symbols_len+56(FP), CX
	MOVQ width+72(FP), R8
	CMPQ R8, $2
	JEQ  testPair
	JMP  testRow

pair:
	MOVQ    turnMask+80(FP), BX
	ANDQ    CX, BX
	SHLQ    $8, BX
	MOVBQZX (DX), AX
	ADDQ    BX, AX
	SHLQ    $4, AX
	VMOVUPD (SI), X0
	VADDPD  (DI)(AX*1), X0, X0
	VMOVUPD X0, (DI)(AX*1)
	ADDQ    $16, SI
	INCQ    DX

testPair:
	DECQ CX
	JGE  pair
	RET

row:
	MOVBQZX (DX), AX
	IMULQ   R8, AX
	LEAQ    (DI)(AX*8), AX
	MOVQ    R8, BX
	INCQ    DX

eight:
	VMOVUPD (SI), Y0
	VMOVUPD 32(SI), Y1
	VADDPD  (AX), Y0, Y0
	VADDPD  32(AX), Y1, Y1
	VMOVUPD Y0, (AX)
	VMOVUPD Y1, 32(AX)
	ADDQ    $64, SI
	ADDQ    $64, AX
	SUBQ    $8, BX
	JGT     eight

testRow:
	DECQ CX
	JGE  row
	VZEROUPPER
	RET

// func spread16(index []uint16, symbols []byte)
// There is a multiple of 16 symbols, and at least 16.
TEXT ·spread16(SB), NOSPLIT, $0-48
	MOVQ index_base+0(FP), DI
	MOVQ symbols_base+24(FP), SI
	MOVQ symbols_len+32(FP), CX

sixteen:
	VPMOVZXBW (SI), Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $16, SI
	ADDQ      $32, DI
	SUBQ      $16, CX
	JGT       sixteen
	VZEROUPPER
	RET

// func spreadReversed16(index []uint16, symbols []byte)
TEXT ·spreadReversed16(SB), NOSPLIT, $0-48
	MOVQ    index_base+0(FP), DI
	MOVQ    symbols_base+24(FP), SI
	MOVQ    symbols_len+32(FP), CX
	MOVQ    $0x08090a0b0c0d0e0f, AX
	VMOVQ   AX, X1
	MOVQ    $0x0001020304050607, AX
	VPINSRQ $1, AX, X1, X1

sixteen:
	VMOVDQU   -16(SI)(CX*1), X0
	VPSHUFB   X1, X0, X0
	VPMOVZXBW X0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $32, DI
	SUBQ      $16, CX
	JGT       sixteen
	VZEROUPPER
	RET

// func spreadPairsAVX2(firsts []uint16, seconds *uint16, symbols []byte, reverse bool)
TEXT ·spreadPairsAVX2(SB), NOSPLIT, $0-57
	MOVQ        firsts_base+0(FP), DI
	MOVQ        firsts_len+8(FP), CX
	MOVQ        seconds+24(FP), DX
	MOVQ        symbols_base+32(FP), SI
	MOVQ        symbols_len+40(FP), R8
	MOVBLZX     reverse+56(FP), BX
	MOVQ        $0x08090a0b0c0d0e0f, AX
	VMOVQ       AX, X1
	MOVQ        $0x0001020304050607, AX
	VPINSRQ     $1, AX, X1, X1
	VINSERTI128 $1, X1, Y1, Y1
	XORL        AX, AX

block:
	VMOVDQU (SI)(AX*2), Y0
	TESTL   BX, BX
	JZ      split
	VPERMQ  $0x4e, -32(SI)(R8*1), Y0
	VPSHUFB Y1, Y0, Y0
	SUBQ    $32, R8

split:
	VPSRLW  $8, Y0, Y2
	VPSLLW  $8, Y0, Y0
	VPSRLW  $8, Y0, Y0
	VMOVDQU Y0, (DI)(AX*2)
	VMOVDQU Y2, (DX)(AX*2)
	ADDQ    $const_pairBlock, AX
	CMPQ    AX, CX
	JLT     block
	VZEROUPPER
	RET

// func traceAVX2(path []byte, s *Steps, columns []float64, from, state, perState, perMatrix int)
// The width is at most 64, a bit of R11 for each state. SI is at the after row of
// position CX, DX at the next before row, and R9 at that step's column of state AX.
TEXT ·traceAVX2(SB), NOSPLIT, $0-88
	MOVQ  s+24(FP), BX
	MOVQ  Steps_Width(BX), R8
	SHLQ  $3, R8
	MOVQ  path_base+0(FP), DI
	MOVQ  path_len+8(FP), CX
	MOVQ  from+56(FP), SI
	MOVQ  state+64(FP), AX
	MOVQ  Steps_MatrixIndex(BX), R14
	LEAQ  (R14)(SI*2), R14
	ADDQ  CX, SI
	IMULQ R8, SI
	LEAQ  (SI)(R8*1), DX
	ADDQ  Steps_Before(BX), DX
	ADDQ  Steps_After(BX), SI

enter:
	MOVQ  AX, R10
	IMULQ perState+72(FP), R10
	SHLQ  $3, R10
	ADDQ  columns_base+32(FP), R10

stay:
	DECQ     CX
	JLT      done
	SUBQ     R8, SI
	SUBQ     R8, DX
	MOVWQZX  (R14)(CX*2), R9
	IMULQ    perMatrix+80(FP), R9
	LEAQ     (R10)(R9*8), R9
	MOVB     AX, (DI)(CX*1)
	VMOVSD   (R9)(AX*8), X0
	VADDSD   (SI)(AX*8), X0, X0
	VUCOMISD (DX)(AX*8), X0
	JEQ      stay

	VBROADCASTSD (DX)(AX*8), Y2
	MOVQ         R8, BX
	XORQ         R11, R11

eight:
	VMOVUPD   -64(SI)(BX*1), Y3
	VMOVUPD   -32(SI)(BX*1), Y4
	VADDPD    -64(R9)(BX*1), Y3, Y3
	VADDPD    -32(R9)(BX*1), Y4, Y4
	VCMPPD    EQUAL, Y2, Y3, Y3
	VCMPPD    EQUAL, Y2, Y4, Y4
	VMOVMSKPD Y3, R12
	VMOVMSKPD Y4, R13
	SHLQ      $8, R11
	SHLQ      $4, R13
	ORQ       R12, R11
	ORQ       R13, R11
	SUBQ      $64, BX
	JGT       eight
	TZCNTQ    R11, AX
	MOVB      AX, (DI)(CX*1)
	JMP       enter

done:
	VZEROUPPER
	RET
