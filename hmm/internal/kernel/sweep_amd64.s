//go:build !purego

// Twins of sumsGo and maximaGo, for rows of 2, of 8, and of any multiple of 8 or,
// with fewer loads, of 16. Sums and maxima share each body, through TIMES and PLUS.

#include "go_asm.h"
#include "textflag.h"

// With CX the first step of the run at s, BEGIN sets before and after to that
// step's rows, index to the run's, and R10 to its length. It keeps the strides, in
// bytes, at byte frame of the stack.
#define BEGIN(s, before, after, index, frame) \
	MOVQ  Steps_BeforeStride(s), before \
	MOVQ  Steps_AfterStride(s), after \
	SHLQ  $3, before \
	SHLQ  $3, after \
	MOVQ  before, frame(SP) \
	MOVQ  after, (frame+8)(SP) \
	IMULQ CX, before \
	IMULQ CX, after \
	ADDQ  Steps_Before(s), before \
	ADDQ  Steps_After(s), after \
	MOVQ  Steps_Index(s), index \
	MOVQ  (Steps_Index+8)(s), R10

// BEGIN_ONE is BEGIN for one run, at AX. It sets R8 to the bytes in a row, and R13 to the matrix index.
#define BEGIN_ONE \
	BEGIN(AX, SI, DI, R9, 0) \
	MOVQ Steps_MatrixIndex(AX), R13 \
	MOVQ Steps_Width(AX), R8 \
	SHLQ $3, R8

// BEGIN_TWO is BEGIN for the runs at AX and BX. It points DX and R14 at their
// matrices, and R8 at their emissions.
#define BEGIN_TWO \
	BEGIN(AX, SI, DI, R9, 0) \
	BEGIN(BX, R11, R12, R13, 16) \
	MOVQ Steps_Matrix(AX), DX \
	MOVQ Steps_Matrix(BX), R14 \
	MOVQ Steps_Emission(AX), R8

// OPERANDS points BX at the emission of step CX and DX at its matrix.
#define OPERANDS \
	MOVWQZX (R9)(CX*2), BX \
	MOVWQZX (R13)(CX*2), DX \
	SHLQ    $3, BX \
	SHLQ    $3, DX \
	IMULQ   Steps_EmissionStride(AX), BX \
	IMULQ   Steps_MatrixStride(AX), DX \
	ADDQ    Steps_Emission(AX), BX \
	ADDQ    Steps_Matrix(AX), DX

// EMISSION is OPERANDS for one of two runs, whose rows have 1<<shift bytes.
#define EMISSION(index, shift) \
	MOVWQZX (index)(CX*2), BX \
	SHLQ    $shift, BX \
	ADDQ    R8, BX

// PLUS_TIMES(a, b, sum, scratch) adds the product of a and b to sum.
#define FUSED(a, b, sum, scratch) VFMADD231PD a, b, sum
#define MAX_OF_SUM(a, b, sum, scratch) VADDPD a, b, scratch; VMAXPD scratch, sum, sum

// MAX_OF_FUSED adds by a product with 1, in register 13. On some processors sums
// and maxima share two units, and this brings in the two that multiply.
#define MAX_OF_FUSED(a, b, sum, scratch) VMOVAPD b, scratch; VFMADD231PD a, Z13, scratch; VMAXPD scratch, sum, sum
#define MAX_OF_FUSED8(a, b, sum, scratch) VMOVAPD b, scratch; VFMADD231PD a, Y13, scratch; VMAXPD scratch, sum, sum

// STEP2 moves a row of 2. The matrix holds its diagonal, and then the terms from
// the other state. The emission goes into it first, which need not wait for the row.
#define STEP2(TIMES, PLUS, row, matrix, before, after, frame) \
	VMOVUPD   (BX), X6 \
	VPERMILPD $1, X6, X7 \
	TIMES     (matrix), X6, X2 \
	TIMES     16(matrix), X7, X3 \
	VPERMILPD $1, row, X4 \
	TIMES     row, X2, X2 \
	TIMES     X4, X3, X3 \
	TIMES     row, X6, X6 \
	PLUS      X2, X3, row \
	VMOVUPD   X6, (after) \
	ADDQ      frame(SP), before \
	ADDQ      (frame+8)(SP), after \
	VMOVUPD   row, (before)

// QUARTER8 adds up four diagonals: from each half of the row, as it is and with
// neighbours swapped (Y2 and Y3).
#define QUARTER8(TIMES, PLUS, PLUS_TIMES, low, high, matrix, offset, sum) \
	TIMES (offset+0)(matrix), low, sum \
	TIMES (offset+64)(matrix), Y2, Y8 \
	PLUS_TIMES((offset+32)(matrix), high, sum, Y9) \
	PLUS_TIMES((offset+96)(matrix), Y3, Y8, Y9) \
	PLUS  Y8, sum, sum

// STEP8 moves a row of 8. Each half of the next row is two quarters, of which one
// crosses the 128-bit lanes. That shuffle is slow, so those quarters go first.
#define STEP8(TIMES, PLUS, PLUS_TIMES, LATE_PLUS_TIMES, low, high, matrix, before, after, frame) \
	TIMES      (BX), low, low \
	TIMES      32(BX), high, high \
	VPERMILPD  $5, low, Y2 \
	VPERMILPD  $5, high, Y3 \
	QUARTER8(TIMES, PLUS, PLUS_TIMES, low, high, matrix, 128, Y4) \
	QUARTER8(TIMES, PLUS, PLUS_TIMES, low, high, matrix, 384, Y5) \
	VPERM2F128 $1, Y4, Y4, Y4 \
	VPERM2F128 $1, Y5, Y5, Y5 \
	QUARTER8(TIMES, PLUS, LATE_PLUS_TIMES, low, high, matrix, 0, Y6) \
	QUARTER8(TIMES, PLUS, LATE_PLUS_TIMES, low, high, matrix, 256, Y7) \
	VMOVUPD    low, (after) \
	VMOVUPD    high, 32(after) \
	PLUS       Y4, Y6, low \
	PLUS       Y5, Y7, high \
	ADDQ       frame(SP), before \
	ADDQ       (frame+8)(SP), after \
	VMOVUPD    low, (before) \
	VMOVUPD    high, 32(before)

// A tile is some columns of the next row, held in the accumulators Y0 to Y7. Its
// ADD macro adds states from byte R12 of the after row, whose matrix rows are at
// BX, and moves both on. Its STORE macro stores it at byte R11 and moves that on.

// A tile of 8 takes four states at once, so that no accumulator waits.
#define ADD8(PLUS_TIMES) \
	VBROADCASTSD 0(DI)(R12*1), Y8 \
	PLUS_TIMES(0(BX), Y8, Y0, Y10) \
	PLUS_TIMES(32(BX), Y8, Y1, Y11) \
	VBROADCASTSD 8(DI)(R12*1), Y8 \
	PLUS_TIMES(64(BX), Y8, Y2, Y10) \
	PLUS_TIMES(96(BX), Y8, Y3, Y11) \
	VBROADCASTSD 16(DI)(R12*1), Y8 \
	PLUS_TIMES(128(BX), Y8, Y4, Y10) \
	PLUS_TIMES(160(BX), Y8, Y5, Y11) \
	VBROADCASTSD 24(DI)(R12*1), Y8 \
	PLUS_TIMES(192(BX), Y8, Y6, Y10) \
	PLUS_TIMES(224(BX), Y8, Y7, Y11) \
	ADDQ $256, BX \
	ADDQ $32, R12

// A tile of 16 takes two states at once, in neighbouring lanes. Each lane pair of Y0
// to Y3 is an even column, and of Y4 to Y7 an odd one. While the last tile of a
// step is stored, the next step can begin with the states of the first.
#define ADD16(PLUS_TIMES) \
	VBROADCASTF128 (DI)(R12*1), Y8 \
	PLUS_TIMES(0(BX), Y8, Y0, Y10) \
	PLUS_TIMES(32(BX), Y8, Y1, Y11) \
	PLUS_TIMES(64(BX), Y8, Y2, Y10) \
	PLUS_TIMES(96(BX), Y8, Y3, Y11) \
	PLUS_TIMES(128(BX), Y8, Y4, Y10) \
	PLUS_TIMES(160(BX), Y8, Y5, Y11) \
	PLUS_TIMES(192(BX), Y8, Y6, Y10) \
	PLUS_TIMES(224(BX), Y8, Y7, Y11) \
	ADDQ $256, BX \
	ADDQ $16, R12

#define STORE_PAIR(low, high) \
	VMOVUPD low, (SI)(R11*1)    \
	VMOVUPD high, 32(SI)(R11*1) \
	VMAXPD  low, high, low      \
	VMAXPD  low, Y12, Y12       \
	ADDQ    $64, R11

#define STORE8(PLUS) \
	PLUS Y2, Y0, Y0 \
	PLUS Y3, Y1, Y1 \
	PLUS Y6, Y4, Y4 \
	PLUS Y7, Y5, Y5 \
	PLUS Y4, Y0, Y0 \
	PLUS Y5, Y1, Y1 \
	STORE_PAIR(Y0, Y1)

// FOLD joins the lane pairs of even and odd columns, into even.
#define FOLD(PLUS, even, odd, scratch) \
	VUNPCKHPD odd, even, scratch \
	VUNPCKLPD odd, even, even \
	PLUS      scratch, even, even

#define STORE16(PLUS) \
	FOLD(PLUS, Y0, Y4, Y8) \
	FOLD(PLUS, Y1, Y5, Y8) \
	FOLD(PLUS, Y2, Y6, Y8) \
	FOLD(PLUS, Y3, Y7, Y8) \
	STORE_PAIR(Y0, Y1) \
	STORE_PAIR(Y2, Y3)

// With AVX-512 the tile is Z0 to Z3, and Z4 to Z7 take every other pair of states.
#define ADD_FOUR_AVX512(PLUS_TIMES, first, second) \
	PLUS_TIMES(0(BX), first, Z0, Z10) \
	PLUS_TIMES(64(BX), first, Z1, Z11) \
	PLUS_TIMES(128(BX), first, Z2, Z10) \
	PLUS_TIMES(192(BX), first, Z3, Z11) \
	PLUS_TIMES(256(BX), second, Z4, Z10) \
	PLUS_TIMES(320(BX), second, Z5, Z11) \
	PLUS_TIMES(384(BX), second, Z6, Z10) \
	PLUS_TIMES(448(BX), second, Z7, Z11) \
	ADDQ $512, BX \
	ADDQ $32, R12

#define LOAD_AND_ADD_FOUR(PLUS_TIMES, first, second) \
	VBROADCASTF32X4 (DI)(R12*1), first \
	VBROADCASTF32X4 16(DI)(R12*1), second \
	ADD_FOUR_AVX512(PLUS_TIMES, first, second)

#define ADD16_AVX512(PLUS_TIMES) LOAD_AND_ADD_FOUR(PLUS_TIMES, Z8, Z9)

#define EACH_FOUR_OF_32(DO, PLUS_TIMES) \
	DO(PLUS_TIMES, Z16, Z17) \
	DO(PLUS_TIMES, Z18, Z19) \
	DO(PLUS_TIMES, Z20, Z21) \
	DO(PLUS_TIMES, Z22, Z23) \
	DO(PLUS_TIMES, Z24, Z25) \
	DO(PLUS_TIMES, Z26, Z27) \
	DO(PLUS_TIMES, Z28, Z29) \
	DO(PLUS_TIMES, Z30, Z31)

// Loads limit the speed, so a row of 32 stays in registers for its second tile.
#define ADD32_AVX512(PLUS_TIMES) \
	TESTQ R11, R11 \
	JNZ   loaded \
	EACH_FOUR_OF_32(LOAD_AND_ADD_FOUR, PLUS_TIMES) \
	JMP   added \
loaded: \
	EACH_FOUR_OF_32(ADD_FOUR_AVX512, PLUS_TIMES) \
added:

#define STORE16_AVX512(PLUS) \
	PLUS    Z4, Z0, Z0 \
	PLUS    Z5, Z1, Z1 \
	PLUS    Z6, Z2, Z2 \
	PLUS    Z7, Z3, Z3 \
	FOLD(PLUS, Z0, Z2, Z8) \
	FOLD(PLUS, Z1, Z3, Z8) \
	VMOVUPD Z0, (SI)(R11*1) \
	VMOVUPD Z1, 64(SI)(R11*1) \
	VMAXPD  Z0, Z1, Z0 \
	VMAXPD  Z0, Z12, Z12 \
	ADDQ    $128, R11

// EMIT sets the after row from byte R11 on, for one register.
#define EMIT_AVX2(TIMES) \
	VMOVUPD (SI)(R11*1), Y0 \
	TIMES   (BX)(R11*1), Y0, Y0 \
	VMOVUPD Y0, (DI)(R11*1) \
	ADDQ    $32, R11

#define EMIT_AVX512(TIMES) \
	VMOVUPD (SI)(R11*1), Z0 \
	TIMES   (BX)(R11*1), Z0, Z0 \
	VMOVUPD Z0, (DI)(R11*1) \
	ADDQ    $64, R11

// CLEAR starts the accumulators as register 14.
#define CLEAR_AVX2 \
	VMOVAPD Y14, Y0 \
	VMOVAPD Y14, Y1 \
	VMOVAPD Y14, Y2 \
	VMOVAPD Y14, Y3 \
	VMOVAPD Y14, Y4 \
	VMOVAPD Y14, Y5 \
	VMOVAPD Y14, Y6 \
	VMOVAPD Y14, Y7

#define CLEAR_AVX512 \
	VMOVAPD Z14, Z0 \
	VMOVAPD Z14, Z1 \
	VMOVAPD Z14, Z2 \
	VMOVAPD Z14, Z3 \
	VMOVAPD Z14, Z4 \
	VMOVAPD Z14, Z5 \
	VMOVAPD Z14, Z6 \
	VMOVAPD Z14, Z7

// STEP_TILED moves the row at SI, a tile at a time. It raises a lane of register 12
// to the largest entry of the new row.
#define STEP_TILED(TIMES, PLUS, PLUS_TIMES, EMIT, CLEAR, ADD, STORE) \
	OPERANDS \
	XORQ R11, R11 \
emit: \
	EMIT(TIMES) \
	CMPQ R11, R8 \
	JLT  emit \
	ADDQ 0(SP), SI \
	XORQ R11, R11 \
	MOVQ DX, BX \
tile: \
	CLEAR \
	XORQ R12, R12 \
states: \
	ADD(PLUS_TIMES) \
	CMPQ R12, R8 \
	JLT  states \
	STORE(PLUS) \
	CMPQ R11, R8 \
	JLT  tile \
	ADDQ 8(SP), DI

#define GREATER_OR_EQUAL $13

// ANY_LARGE clears the zero flag if a lane of row reaches the limit.
#define ANY_LARGE(row, limit, scratch) \
	VCMPPD  GREATER_OR_EQUAL, limit, row, scratch \
	VTESTPD scratch, scratch

#define ANY_LARGE8(low, high) \
	VMAXPD low, high, Y12 \
	ANY_LARGE(Y12, Y13, Y12)

// func sums2(s *Steps, from int, limit float64) int
TEXT ·sums2(SB), NOSPLIT, $16-32
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	BEGIN_ONE
	VMOVUPD (SI), X0

step:
	CMPQ CX, R10
	JGE  done
	OPERANDS
	STEP2(VMULPD, VADDPD, X0, DX, SI, DI, 0)
	INCQ CX
	ANY_LARGE(X0, X13, X12)
	JNE  step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func sumsSideBySide2(s, t *Steps, from int, limit float64) int
TEXT ·sumsSideBySide2(SB), NOSPLIT, $32-40
	MOVQ s+0(FP), AX
	MOVQ t+8(FP), BX
	MOVQ from+16(FP), CX
	VBROADCASTSD limit+24(FP), Y13
	BEGIN_TWO
	VMOVUPD (SI), X0
	VMOVUPD (R11), X1

step:
	CMPQ CX, R10
	JGE  done
	EMISSION(R9, 4)
	STEP2(VMULPD, VADDPD, X0, DX, SI, DI, 0)
	EMISSION(R13, 4)
	STEP2(VMULPD, VADDPD, X1, R14, R11, R12, 16)
	INCQ CX
	ANY_LARGE(X0, X13, X12)
	JEQ  done
	ANY_LARGE(X1, X13, X12)
	JNE  step

done:
	MOVQ CX, ret+32(FP)
	VZEROUPPER
	RET

// func maxima2(s *Steps)
TEXT ·maxima2(SB), NOSPLIT, $16-8
	MOVQ s+0(FP), AX
	XORQ CX, CX
	BEGIN_ONE
	VMOVUPD (SI), X0
	JMP  test

step:
	OPERANDS
	STEP2(VADDPD, VMAXPD, X0, DX, SI, DI, 0)
	INCQ CX

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sums8(s *Steps, from int, limit float64) int
TEXT ·sums8(SB), NOSPLIT, $16-32
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	BEGIN_ONE
	VMOVUPD (SI), Y0
	VMOVUPD 32(SI), Y1

step:
	CMPQ CX, R10
	JGE  done
	OPERANDS
	STEP8(VMULPD, VADDPD, FUSED, FUSED, Y0, Y1, DX, SI, DI, 0)
	INCQ CX
	ANY_LARGE8(Y0, Y1)
	JNE  step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func sumsSideBySide8(s, t *Steps, from int, limit float64) int
TEXT ·sumsSideBySide8(SB), NOSPLIT, $32-40
	MOVQ s+0(FP), AX
	MOVQ t+8(FP), BX
	MOVQ from+16(FP), CX
	VBROADCASTSD limit+24(FP), Y13
	BEGIN_TWO
	VMOVUPD (SI), Y0
	VMOVUPD 32(SI), Y1
	VMOVUPD (R11), Y10
	VMOVUPD 32(R11), Y11

step:
	CMPQ CX, R10
	JGE  done
	EMISSION(R9, 6)
	STEP8(VMULPD, VADDPD, FUSED, FUSED, Y0, Y1, DX, SI, DI, 0)
	EMISSION(R13, 6)
	STEP8(VMULPD, VADDPD, FUSED, FUSED, Y10, Y11, R14, R11, R12, 16)
	INCQ CX
	ANY_LARGE8(Y0, Y1)
	JEQ  done
	ANY_LARGE8(Y10, Y11)
	JNE  step

done:
	MOVQ CX, ret+32(FP)
	VZEROUPPER
	RET

// func maxima8(s *Steps)
TEXT ·maxima8(SB), NOSPLIT, $16-8
	VPCMPEQQ Y13, Y13, Y13
	VPSRLQ $54, Y13, Y13
	VPSLLQ $52, Y13, Y13 // 1
	MOVQ s+0(FP), AX
	XORQ CX, CX
	BEGIN_ONE
	VMOVUPD (SI), Y0
	VMOVUPD 32(SI), Y1
	JMP  test

step:
	OPERANDS
	STEP8(VADDPD, VMAXPD, MAX_OF_SUM, MAX_OF_FUSED8, Y0, Y1, DX, SI, DI, 0)
	INCQ CX

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sumsBy8(s *Steps, from int, limit float64) int
TEXT ·sumsBy8(SB), NOSPLIT, $16-32
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	BEGIN_ONE
	VXORPD Y14, Y14, Y14

step:
	CMPQ CX, R10
	JGE  done
	VXORPD Y12, Y12, Y12
	STEP_TILED(VMULPD, VADDPD, FUSED, EMIT_AVX2, CLEAR_AVX2, ADD8, STORE8)
	INCQ CX
	ANY_LARGE(Y12, Y13, Y12)
	JNE  step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func maximaBy8(s *Steps)
TEXT ·maximaBy8(SB), NOSPLIT, $16-8
	MOVQ s+0(FP), AX
	XORQ CX, CX
	BEGIN_ONE
	VPCMPEQQ Y14, Y14, Y14
	VPSLLQ $52, Y14, Y14 // -Inf
	JMP  test

step:
	STEP_TILED(VADDPD, VMAXPD, MAX_OF_SUM, EMIT_AVX2, CLEAR_AVX2, ADD8, STORE8)
	INCQ CX

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sumsBy16(s *Steps, from int, limit float64) int
TEXT ·sumsBy16(SB), NOSPLIT, $16-32
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	BEGIN_ONE
	VXORPD Y14, Y14, Y14

step:
	CMPQ CX, R10
	JGE  done
	VXORPD Y12, Y12, Y12
	STEP_TILED(VMULPD, VADDPD, FUSED, EMIT_AVX2, CLEAR_AVX2, ADD16, STORE16)
	INCQ CX
	ANY_LARGE(Y12, Y13, Y12)
	JNE  step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func maximaBy16(s *Steps)
TEXT ·maximaBy16(SB), NOSPLIT, $16-8
	MOVQ s+0(FP), AX
	XORQ CX, CX
	BEGIN_ONE
	VPCMPEQQ Y14, Y14, Y14
	VPSLLQ $52, Y14, Y14 // -Inf
	JMP  test

step:
	STEP_TILED(VADDPD, VMAXPD, MAX_OF_SUM, EMIT_AVX2, CLEAR_AVX2, ADD16, STORE16)
	INCQ CX

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sumsBy16AVX512(s *Steps, from int, limit float64) int
TEXT ·sumsBy16AVX512(SB), NOSPLIT, $16-32
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), CX
	VBROADCASTSD limit+16(FP), Z13
	BEGIN_ONE
	VXORPD Y14, Y14, Y14

step:
	CMPQ CX, R10
	JGE  done
	VXORPD Y12, Y12, Y12
	STEP_TILED(VMULPD, VADDPD, FUSED, EMIT_AVX512, CLEAR_AVX512, ADD16_AVX512, STORE16_AVX512)
	INCQ CX
	VCMPPD GREATER_OR_EQUAL, Z13, Z12, K1
	KORTESTW K1, K1
	JNE  step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// MAXIMA_AVX512 sweeps the run at AX, with -Inf in Z14 and 1 in Z13.
#define MAXIMA_AVX512(ADD) \
	XORQ CX, CX \
	BEGIN_ONE \
	MOVQ $0xfff0000000000000, BX \
	VPBROADCASTQ BX, Z14 \
	MOVQ $0x3ff0000000000000, BX \
	VPBROADCASTQ BX, Z13 \
	JMP  test \
step: \
	STEP_TILED(VADDPD, VMAXPD, MAX_OF_FUSED, EMIT_AVX512, CLEAR_AVX512, ADD, STORE16_AVX512) \
	INCQ CX \
test: \
	CMPQ CX, R10 \
	JLT  step \
	VZEROUPPER

// func maximaBy16AVX512(s *Steps)
TEXT ·maximaBy16AVX512(SB), NOSPLIT, $16-8
	MOVQ s+0(FP), AX
	MAXIMA_AVX512(ADD16_AVX512)
	RET

// func maxima32AVX512(s *Steps)
TEXT ·maxima32AVX512(SB), NOSPLIT, $16-8
	MOVQ s+0(FP), AX
	MAXIMA_AVX512(ADD32_AVX512)
	RET
