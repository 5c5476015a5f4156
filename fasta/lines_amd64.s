//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func copyLinesAVX2(dst, src []byte) (bases, lineFeeds int)
TEXT ·copyLinesAVX2(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), CX
	SUBQ $const_lineBlock, CX

	// Y0 maps the low four bits of A, C, G and T to the letter, and no other byte to itself.
	MOVQ        $0x47000054430041ff, AX
	VMOVQ       AX, X0
	VINSERTI128 $1, X0, Y0, Y0
	XORL        AX, AX // bytes read
	XORL        DX, DX // of those, line feeds
	JMP         next

block:
	VMOVDQU   (SI)(AX*1), Y1
	VMOVDQU   Y1, (DI)(AX*1)
	VPSHUFB   Y1, Y0, Y2
	VPCMPEQB  Y1, Y2, Y2
	VPMOVMSKB Y2, BX
	INCL      BX
	JNZ       other
	ADDQ      $const_lineBlock, AX
	JMP       next

other:
	TZCNTL BX, BX
	ADDQ   BX, AX
	CMPB   (SI)(AX*1), $'\n'
	JNE    done
	INCQ   AX
	INCQ   DX
	DECQ   DI

next:
	CMPQ AX, CX
	JLE  block

done:
	SUBQ DX, AX
	MOVQ AX, bases+48(FP)
	MOVQ DX, lineFeeds+56(FP)
	VZEROUPPER
	RET
