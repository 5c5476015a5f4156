//go:build !purego

#include "textflag.h"

#define COMPARE(target) VCMEQ target.H8, V11.H8, V15.H8; VORR V15.B16, V14.B16, V14.B16

// func markNEON(marks []uint64, low dna.Plane)
TEXT ·markNEON(SB), NOSPLIT, $0-48
	MOVD marks_base+0(FP), R0
	MOVD marks_len+8(FP), R1
	MOVD low_base+24(FP), R2
	B    next

block:
	// V0 to V10: the targets, 48 to 128 bases on. V11: the words. V12: the bits that follow them.
	FMOVQ 6(R2), F0
	FMOVQ 7(R2), F1
	FMOVQ 8(R2), F2
	FMOVQ 9(R2), F3
	FMOVQ 10(R2), F4
	FMOVQ 11(R2), F5
	FMOVQ 12(R2), F6
	FMOVQ 13(R2), F7
	FMOVQ 14(R2), F8
	FMOVQ 15(R2), F9
	FMOVQ 16(R2), F10
	FMOVQ (R2), F11
	FMOVQ 2(R2), F12
	MOVD  $16, R3

shift:
	VCMEQ V0.H8, V11.H8, V14.H8
	COMPARE(V1)
	COMPARE(V2)
	COMPARE(V3)
	COMPARE(V4)
	COMPARE(V5)
	COMPARE(V6)
	COMPARE(V7)
	COMPARE(V8)
	COMPARE(V9)
	COMPARE(V10)
	VSRI  $1, V13.H8, V14.H8
	VMOV  V14.B16, V13.B16
	VUSHR $1, V11.H8, V11.H8
	VSLI  $15, V12.H8, V11.H8
	VUSHR $1, V12.H8, V12.H8
	SUBS  $1, R3
	BGT   shift

	FMOVQ.P F13, 16(R0)
	ADD     $16, R2

next:
	SUBS $2, R1
	BGE  block
	RET
