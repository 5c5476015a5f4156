//go:build !purego

#include "textflag.h"

#define COMPARE(target) VPCMPEQW target, Y11, Y15; VPOR Y15, Y14, Y14

// func markAVX2(marks []uint64, low dna.Plane)
TEXT ·markAVX2(SB), NOSPLIT, $0-48
	MOVQ marks_base+0(FP), DI
	MOVQ marks_len+8(FP), CX
	MOVQ low_base+24(FP), SI
	SHRQ $2, CX
	JZ   done

block:
	// Y0 to Y10: the targets, 48 to 128 bases on. Y11: the words. Y12: the bits that follow them.
	VMOVDQU 6(SI), Y0
	VMOVDQU 7(SI), Y1
	VMOVDQU 8(SI), Y2
	VMOVDQU 9(SI), Y3
	VMOVDQU 10(SI), Y4
	VMOVDQU 11(SI), Y5
	VMOVDQU 12(SI), Y6
	VMOVDQU 13(SI), Y7
	VMOVDQU 14(SI), Y8
	VMOVDQU 15(SI), Y9
	VMOVDQU 16(SI), Y10
	VMOVDQU (SI), Y11
	VMOVDQU 2(SI), Y12
	MOVQ    $16, AX

shift:
	VPCMPEQW Y0, Y11, Y14
	COMPARE(Y1)
	COMPARE(Y2)
	COMPARE(Y3)
	COMPARE(Y4)
	COMPARE(Y5)
	COMPARE(Y6)
	COMPARE(Y7)
	COMPARE(Y8)
	COMPARE(Y9)
	COMPARE(Y10)
	VPSLLW $15, Y14, Y14
	VPSRLW $1, Y13, Y13
	VPOR   Y14, Y13, Y13
	VPSRLW $1, Y11, Y11
	VPSLLW $15, Y12, Y15
	VPSRLW $1, Y12, Y12
	VPOR   Y15, Y11, Y11
	DECQ   AX
	JNZ    shift

	VMOVDQU Y13, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     block
	VZEROUPPER

done:
	RET
