//go:build !purego

#include "textflag.h"

// func encodeWordsAVX2(high, low, unknown []uint64, bases []byte)
TEXT ·encodeWordsAVX2(SB), NOSPLIT, $0-96
	MOVQ high_base+0(FP), DI
	MOVQ high_len+8(FP), CX
	MOVQ low_base+24(FP), R8
	MOVQ unknown_base+48(FP), R9
	MOVQ bases_base+72(FP), SI
	ADDQ CX, CX
	JZ   done

	// Y0 maps the low four bits of A, C, G and T to the letter, and no other byte to itself.
	MOVQ        $0x47000054430041ff, AX
	VMOVQ       AX, X0
	VINSERTI128 $1, X0, Y0, Y0
	XORQ        R10, R10

loop:
	PREFETCHT0 2048(SI)
	VMOVDQU   (SI), Y1
	VPSHUFB   Y1, Y0, Y2
	VPCMPEQB  Y1, Y2, Y2
	VPAND     Y2, Y1, Y1
	VPMOVMSKB Y2, DX
	VPSLLW    $5, Y1, Y3
	VPSLLW    $6, Y1, Y4
	VPXOR     Y3, Y4, Y4
	VPMOVMSKB Y3, AX
	VPMOVMSKB Y4, BX
	NOTL      DX
	MOVL      AX, (DI)(R10*4)
	MOVL      BX, (R8)(R10*4)
	MOVL      DX, (R9)(R10*4)
	ADDQ      $32, SI
	INCQ      R10
	CMPQ      R10, CX
	JNE       loop
	VZEROUPPER

done:
	RET
