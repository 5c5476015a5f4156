//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define HIGH V16
#define LOW V17
#define BASE_A V18
#define BASE_C V19
#define BASE_G V20
#define BASE_T V21
#define PURINE V22
#define SCRATCH V23
#define WHOLE V24
#define ALL V25

#define AND2(a, b, out) VAND a.B16, b.B16, out.B16
#define OR2(a, b, out) VORR a.B16, b.B16, out.B16
#define XOR2(a, b, out) VEOR a.B16, b.B16, out.B16
#define SHIFT(by, in, out) VUSHR $by, in.D2, out.D2

// Two windows, a stride apart.
#define LOAD(from, to) \
	MOVD (from), R5; \
	MOVD (const_stride/8)(from), R6; \
	VMOV R5, to.D[0]; \
	VMOV R6, to.D[1]; \
	ADD  $(2*const_stride/8), from

#define STORE(from, field) \
	ADD  $field, R0, R5; \
	VST1 [from.D2], (R5)

// out = Paired(distance)
#define PAIRED(distance, out) \
	SHIFT(distance, LOW, SCRATCH); \
	XOR2(LOW, SCRATCH, SCRATCH); \
	SHIFT(distance, HIGH, out); \
	OR2(HIGH, out, out); \
	AND2(SCRATCH, out, out)

// out &= in >> shift
#define REQUIRE(in, shift, out) SHIFT(shift, in, SCRATCH); AND2(SCRATCH, out, out)

// a, b = the ones and the twos of a + b + c
#define ADD3(a, b, c) \
	XOR2(a, b, SCRATCH); \
	VBIT SCRATCH.B16, c.B16, b.B16; \
	XOR2(SCRATCH, c, a)

// func markNEON(m *marks, high, low *byte, windows int) (marked uint64)
TEXT ·markNEON(SB), NOSPLIT, $0-40
	MOVD  m+0(FP), R0
	MOVD  high+8(FP), R1
	MOVD  low+16(FP), R2
	MOVD  windows+24(FP), R3
	MOVD  $0, R4
	MOVD  $0, R7
	VMOVI $255, ALL.B16
	VUSHR $(64-const_stride), ALL.D2, WHOLE.D2

two:
	LOAD(R1, HIGH)
	LOAD(R2, LOW)
	XOR2(LOW, ALL, PURINE)
	AND2(PURINE, HIGH, BASE_G)
	AND2(LOW, HIGH, BASE_T)
	XOR2(PURINE, BASE_G, BASE_A)
	XOR2(LOW, BASE_T, BASE_C)

	// Heads.
	SHIFT(7, BASE_T, V13)
	AND2(WHOLE, V13, V13)
	REQUIRE(PURINE, 8, V13)
	REQUIRE(BASE_G, 9, V13)
	REQUIRE(LOW, 10, V13)
	REQUIRE(BASE_A, 13, V13)
	REQUIRE(PURINE, 14, V13)
	STORE(V13, marks_heads)

	// Recoders.
	PAIRED(10, V9)
	SHIFT(3, V9, V9)
	PAIRED(12, V10)
	SHIFT(2, V10, V10)
	AND2(V9, V10, V7)
	AND2(WHOLE, V7, V7)
	REQUIRE(LOW, 5, V7)
	REQUIRE(BASE_T, 6, V7)
	REQUIRE(LOW, 7, V7)
	REQUIRE(LOW, 8, V7)
	REQUIRE(BASE_A, 9, V7)
	SHIFT(1, BASE_T, V8)
	XOR2(BASE_T, V8, V8)
	REQUIRE(V8, 7, V7)
	SHIFT(1, BASE_A, V8)
	OR2(PURINE, V8, V8)
	REQUIRE(V8, 10, V7)
	STORE(V7, marks_recoders)
	OR2(V7, V13, V13)

	// The T arm's tests, in threes: their ones in V7, V9, V11 and V2, their twos in V8, V10, V12 and V1.
	PAIRED(16, V7)
	PAIRED(14, V8)
	SHIFT(1, V8, V8)
	ADD3(V7, V8, V10)
	SHIFT(4, BASE_G, V10)
	SHIFT(5, BASE_T, V0)
	ADD3(V9, V10, V0)
	SHIFT(6, BASE_T, V11)
	SHIFT(7, BASE_C, V12)
	SHIFT(8, PURINE, V0)
	ADD3(V11, V12, V0)
	SHIFT(9, BASE_A, V2)
	SHIFT(11, LOW, V1)
	SHIFT(12, BASE_C, V0)
	ADD3(V2, V1, V0)

	// Their sum, as in sites.Count: ones in V7, twos in V8, fours in V10 and eights in V9.
	ADD3(V7, V9, V11)
	AND2(V7, V2, V0)
	XOR2(V7, V2, V7)
	ADD3(V8, V10, V12)
	ADD3(V1, V9, V0)
	AND2(V8, V1, V0)
	XOR2(V8, V1, V8)
	ADD3(V10, V9, V0)

	// Nine or more.
	OR2(V7, V10, V10)
	OR2(V8, V10, V10)
	AND2(V10, V9, V9)
	AND2(WHOLE, V9, V9)
	STORE(V7, marks_ones)
	STORE(V8, marks_twos)
	STORE(V9, marks_arms)

	OR2(V9, V13, V13)
	VCMTST V13.D2, V13.D2, V13.D2
	VMOV   V13.D[0], R5
	VMOV   V13.D[1], R6
	AND    $1, R5
	BFI    $1, R6, $1, R5
	LSL    R4, R5
	ORR    R5, R7

	ADD $16, R0
	ADD $2, R4
	CMP R3, R4
	BLT two

	MOVD R7, marked+32(FP)
	RET
