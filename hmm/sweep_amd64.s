//go:build !purego

// AVX2 twins of sweepSumsGo and sweepMaximaGo, for rows of 2, of 8, and of any
// multiple of 8 or, with fewer loads, of 32.
// Sums and maxima share each body, through TIMES and PLUS.

#include "go_asm.h"
#include "textflag.h"

// With AX at the steps and CX the first step, BEGIN sets
//   R8 bytes in a row    SI the step's before row    DI its after row
//   R9 the index         R10 its length
#define BEGIN \
	MOVQ  steps_width(AX), R8    \
	SHLQ  $3, R8                 \
	MOVQ  CX, DX                 \
	IMULQ R8, DX                 \
	MOVQ  steps_before(AX), SI   \
	ADDQ  DX, SI                 \
	MOVQ  steps_after(AX), DI    \
	ADDQ  DX, DI                 \
	MOVQ  steps_index(AX), R9    \
	MOVQ  (steps_index+8)(AX), R10

// OPERANDS points BX at the emission of step CX and DX at its matrix.
#define OPERANDS \
	MOVWQZX (R9)(CX*2), BX               \
	MOVQ    BX, DX                       \
	IMULQ   steps_emissionStride(AX), BX \
	IMULQ   steps_matrixStride(AX), DX   \
	SHLQ    $3, BX                       \
	SHLQ    $3, DX                       \
	ADDQ    steps_emission(AX), BX       \
	ADDQ    steps_matrix(AX), DX

#define NEXT \
	ADDQ R8, SI \
	ADDQ R8, DI \
	INCQ CX

// PLUS_TIMES(a, b, sum, scratch) adds the product of a and b to sum.
#define FUSED(a, b, sum, scratch) VFMADD231PD a, b, sum
#define MAX_OF_SUM(a, b, sum, scratch) VADDPD a, b, scratch; VMAXPD scratch, sum, sum

// BEGIN2 is BEGIN for rows of 2. It loads the row into X0 and, swapped, into X1.
#define BEGIN2 \
	BEGIN                             \
	MOVQ      steps_emission(AX), R11 \
	MOVQ      steps_matrix(AX), R12   \
	VMOVUPD   (SI), X0                \
	VPERMILPD $1, X0, X1

// STEP2 moves X0 and X1. Only one TIMES and one PLUS wait for the previous step:
// the emission goes into the matrix first, and the swapped row is worked out
// beside the row itself.
#define STEP2(TIMES, PLUS) \
	MOVWQZX   (R9)(CX*2), BX               \
	MOVQ      BX, DX                       \
	IMULQ     steps_emissionStride(AX), BX \
	IMULQ     steps_matrixStride(AX), DX   \
	VMOVUPD   (R11)(BX*8), X6              \
	VMOVUPD   (R12)(DX*8), X2              \
	VBLENDPD  $2, 16(R12)(DX*8), X2, X2    \
	TIMES     X6, X2, X2                   \
	TIMES     8(R12)(DX*8), X6, X3         \
	VPERMILPD $1, X2, X4                   \
	VPERMILPD $1, X3, X5                   \
	TIMES     X0, X6, X6                   \
	TIMES     X0, X2, X2                   \
	TIMES     X1, X5, X5                   \
	TIMES     X0, X3, X3                   \
	TIMES     X1, X4, X4                   \
	PLUS      X2, X5, X0                   \
	PLUS      X3, X4, X1                   \
	VMOVUPD   X6, (DI)                     \
	VMOVUPD   X0, 16(SI)                   \
	NEXT

// HALF8 sets low and high to the part of the next row that comes from the four
// states in row, whose matrix rows begin at offset. Shuffles spread each state
// sooner than a broadcast from memory could.
#define HALF8(TIMES, PLUS, PLUS_TIMES, row, offset, low, high) \
	VPERM2F128 $0x00, row, row, Y2            \
	VPERM2F128 $0x11, row, row, Y3            \
	VUNPCKLPD  Y2, Y2, Y4                     \
	VUNPCKHPD  Y2, Y2, Y5                     \
	VUNPCKLPD  Y3, Y3, Y2                     \
	VUNPCKHPD  Y3, Y3, Y3                     \
	TIMES      (offset+0)(DX), Y4, low        \
	TIMES      (offset+32)(DX), Y4, high      \
	TIMES      (offset+64)(DX), Y5, Y6        \
	TIMES      (offset+96)(DX), Y5, Y7        \
	PLUS_TIMES((offset+128)(DX), Y2, low, Y4)  \
	PLUS_TIMES((offset+160)(DX), Y2, high, Y5) \
	PLUS_TIMES((offset+192)(DX), Y3, Y6, Y4)   \
	PLUS_TIMES((offset+224)(DX), Y3, Y7, Y5)   \
	PLUS       Y6, low, low                   \
	PLUS       Y7, high, high

// STEP8 moves the row in Y0 and Y1.
#define STEP8(TIMES, PLUS, PLUS_TIMES) \
	OPERANDS                                          \
	TIMES   (BX), Y0, Y0                              \
	TIMES   32(BX), Y1, Y1                            \
	VMOVUPD Y0, (DI)                                  \
	VMOVUPD Y1, 32(DI)                                \
	HALF8(TIMES, PLUS, PLUS_TIMES, Y0, 0, Y8, Y9)     \
	HALF8(TIMES, PLUS, PLUS_TIMES, Y1, 256, Y10, Y11) \
	PLUS    Y8, Y10, Y0                               \
	PLUS    Y9, Y11, Y1                               \
	VMOVUPD Y0, 64(SI)                                \
	VMOVUPD Y1, 96(SI)                                \
	NEXT

// A tile is some columns of the next row, held in the accumulators Y0 to Y7. Its
// ADD macro adds states from byte R12 of the after row, whose matrix rows are at
// BX, and moves both on. Its STORE macro stores it at byte R11 and moves that on.

// A tile of 8 takes four states at once, so that no accumulator waits. R13 is three rows in bytes.
#define ADD8(PLUS_TIMES) \
	VBROADCASTSD (DI)(R12*1), Y8           \
	VBROADCASTSD 8(DI)(R12*1), Y9          \
	PLUS_TIMES((BX), Y8, Y0, Y10)          \
	PLUS_TIMES(32(BX), Y8, Y1, Y11)        \
	PLUS_TIMES((BX)(R8*1), Y9, Y2, Y10)    \
	PLUS_TIMES(32(BX)(R8*1), Y9, Y3, Y11)  \
	VBROADCASTSD 16(DI)(R12*1), Y8         \
	VBROADCASTSD 24(DI)(R12*1), Y9         \
	PLUS_TIMES((BX)(R8*2), Y8, Y4, Y10)    \
	PLUS_TIMES(32(BX)(R8*2), Y8, Y5, Y11)  \
	PLUS_TIMES((BX)(R13*1), Y9, Y6, Y10)   \
	PLUS_TIMES(32(BX)(R13*1), Y9, Y7, Y11) \
	LEAQ         (BX)(R8*4), BX            \
	ADDQ         $32, R12

#define ADD32(PLUS_TIMES) \
	VBROADCASTSD (DI)(R12*1), Y8     \
	PLUS_TIMES((BX), Y8, Y0, Y10)    \
	PLUS_TIMES(32(BX), Y8, Y1, Y11)  \
	PLUS_TIMES(64(BX), Y8, Y2, Y10)  \
	PLUS_TIMES(96(BX), Y8, Y3, Y11)  \
	PLUS_TIMES(128(BX), Y8, Y4, Y10) \
	PLUS_TIMES(160(BX), Y8, Y5, Y11) \
	PLUS_TIMES(192(BX), Y8, Y6, Y10) \
	PLUS_TIMES(224(BX), Y8, Y7, Y11) \
	ADDQ         R8, BX              \
	ADDQ         $8, R12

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

#define STORE32(PLUS) \
	STORE_PAIR(Y0, Y1) \
	STORE_PAIR(Y2, Y3) \
	STORE_PAIR(Y4, Y5) \
	STORE_PAIR(Y6, Y7)

// STEP_TILED moves the row at SI, a tile at a time, from accumulators that start
// as Y14. It leaves the largest entry of the new row in a lane of Y12.
#define STEP_TILED(TIMES, PLUS, PLUS_TIMES, ADD, STORE) \
	OPERANDS                    \
	XORQ    R11, R11            \
emit:                           \
	VMOVUPD (SI)(R11*1), Y0     \
	TIMES   (BX)(R11*1), Y0, Y0 \
	VMOVUPD Y0, (DI)(R11*1)     \
	ADDQ    $32, R11            \
	CMPQ    R11, R8             \
	JLT     emit                \
	ADDQ    R8, SI              \
	VMOVAPD Y14, Y12            \
	XORQ    R11, R11            \
tile:                           \
	VMOVAPD Y14, Y0             \
	VMOVAPD Y14, Y1             \
	VMOVAPD Y14, Y2             \
	VMOVAPD Y14, Y3             \
	VMOVAPD Y14, Y4             \
	VMOVAPD Y14, Y5             \
	VMOVAPD Y14, Y6             \
	VMOVAPD Y14, Y7             \
	LEAQ    (DX)(R11*1), BX     \
	XORQ    R12, R12            \
states:                         \
	ADD(PLUS_TIMES)             \
	CMPQ    R12, R8             \
	JLT     states              \
	STORE(PLUS)                 \
	CMPQ    R11, R8             \
	JLT     tile                \
	ADDQ    R8, DI              \
	INCQ    CX

#define GREATER_OR_EQUAL $13

// func sweepSums2(s *steps, from int, limit float64) int
TEXT ·sweepSums2(SB), NOSPLIT, $0-32
	MOVQ     s+0(FP), AX
	MOVQ     from+8(FP), CX
	VMOVDDUP limit+16(FP), X13
	BEGIN2

step:
	CMPQ    CX, R10
	JGE     done
	STEP2(VMULPD, VADDPD)
	VCMPPD  GREATER_OR_EQUAL, X13, X0, X2
	VTESTPD X2, X2
	JNE     step

done:
	MOVQ CX, ret+24(FP)
	RET

// func sweepMaxima2(s *steps)
TEXT ·sweepMaxima2(SB), NOSPLIT, $0-8
	MOVQ    s+0(FP), AX
	XORQ    CX, CX
	BEGIN2
	JMP     test

step:
	STEP2(VADDPD, VMAXPD)

test:
	CMPQ CX, R10
	JLT  step
	RET

// func sweepSums8(s *steps, from int, limit float64) int
TEXT ·sweepSums8(SB), NOSPLIT, $0-32
	MOVQ         s+0(FP), AX
	MOVQ         from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	BEGIN
	VMOVUPD      (SI), Y0
	VMOVUPD      32(SI), Y1

step:
	CMPQ    CX, R10
	JGE     done
	STEP8(VMULPD, VADDPD, FUSED)
	VMAXPD  Y0, Y1, Y12
	VCMPPD  GREATER_OR_EQUAL, Y13, Y12, Y12
	VTESTPD Y12, Y12
	JNE     step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func sweepMaxima8(s *steps)
TEXT ·sweepMaxima8(SB), NOSPLIT, $0-8
	MOVQ    s+0(FP), AX
	XORQ    CX, CX
	BEGIN
	VMOVUPD (SI), Y0
	VMOVUPD 32(SI), Y1
	JMP     test

step:
	STEP8(VADDPD, VMAXPD, MAX_OF_SUM)

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sweepSumsBy8(s *steps, from int, limit float64) int
TEXT ·sweepSumsBy8(SB), NOSPLIT, $0-32
	MOVQ         s+0(FP), AX
	MOVQ         from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	VXORPD       Y14, Y14, Y14
	BEGIN
	LEAQ         (R8)(R8*2), R13

step:
	CMPQ    CX, R10
	JGE     done
	STEP_TILED(VMULPD, VADDPD, FUSED, ADD8, STORE8)
	VCMPPD  GREATER_OR_EQUAL, Y13, Y12, Y12
	VTESTPD Y12, Y12
	JNE     step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func sweepMaximaBy8(s *steps)
TEXT ·sweepMaximaBy8(SB), NOSPLIT, $0-8
	MOVQ     s+0(FP), AX
	XORQ     CX, CX
	VPCMPEQQ Y14, Y14, Y14
	VPSLLQ   $52, Y14, Y14 // -Inf
	BEGIN
	LEAQ     (R8)(R8*2), R13
	JMP      test

step:
	STEP_TILED(VADDPD, VMAXPD, MAX_OF_SUM, ADD8, STORE8)

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET

// func sweepSumsBy32(s *steps, from int, limit float64) int
TEXT ·sweepSumsBy32(SB), NOSPLIT, $0-32
	MOVQ         s+0(FP), AX
	MOVQ         from+8(FP), CX
	VBROADCASTSD limit+16(FP), Y13
	VXORPD       Y14, Y14, Y14
	BEGIN

step:
	CMPQ    CX, R10
	JGE     done
	STEP_TILED(VMULPD, VADDPD, FUSED, ADD32, STORE32)
	VCMPPD  GREATER_OR_EQUAL, Y13, Y12, Y12
	VTESTPD Y12, Y12
	JNE     step

done:
	MOVQ CX, ret+24(FP)
	VZEROUPPER
	RET

// func sweepMaximaBy32(s *steps)
TEXT ·sweepMaximaBy32(SB), NOSPLIT, $0-8
	MOVQ     s+0(FP), AX
	XORQ     CX, CX
	VPCMPEQQ Y14, Y14, Y14
	VPSLLQ   $52, Y14, Y14 // -Inf
	BEGIN
	JMP      test

step:
	STEP_TILED(VADDPD, VMAXPD, MAX_OF_SUM, ADD32, STORE32)

test:
	CMPQ CX, R10
	JLT  step
	VZEROUPPER
	RET
