//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA order<>+0(SB)/8, $0x0706050403020100
GLOBL order<>(SB), RODATA|NOPTR, $8

// Deletions are a running maximum: with C the sum of DeleteDelete,
// D[k+1] = C[k+1] + max over j <= k of M[j] + MatchDelete[j+1] - C[j+1].
//
// func fillAVX2(r *row) int32
TEXT ·fillAVX2(SB), NOSPLIT, $0-12
	MOVQ r+0(FP), AX
	MOVQ row_nodes(AX), R8
	MOVQ row_plane(AX), R9
	SHLQ $2, R9
	MOVQ row_moves(AX), BX
	LEAQ (BX)(R8*2), DX
	ADDQ R8, DX                  // DX: the moves from MatchInsert on
	MOVQ row_emissions(AX), R10
	MOVQ row_enter(AX), R11
	MOVQ row_leave(AX), R12
	MOVQ row_deleted(AX), R13
	MOVQ row_above(AX), SI
	MOVQ row_cells(AX), DI

	MOVL         $const_Impossible, CX
	MOVL         CX, (DI)
	MOVL         CX, (DI)(R9*1)
	MOVL         CX, (DI)(R9*2)
	MOVL         CX, 4(DI)(R9*2)
	VMOVD        CX, X15
	VPBROADCASTD X15, Y15        // Y15: Impossible
	VMOVDQA      Y15, Y14        // Y14: the best
	VMOVDQA      Y15, Y13        // Y13: the running maximum
	VPMOVZXBD    order<>(SB), Y12
	VPBROADCASTD row_width(AX), Y11
	VPSUBD       Y12, Y11, Y11   // Y11: above 0 within the band
	VPCMPEQD     Y10, Y10, Y10
	VPSLLD       $3, Y10, Y9     // Y9: -8; Y10, as an index, is the last lane
	VPXOR        Y8, Y8, Y8
	XORQ         CX, CX

loop:
	VPMOVSXBD (BX), Y0
	VPMOVSXBD (BX)(R8*1), Y1
	VPMOVSXBD (BX)(R8*2), Y2
	VPMOVSXBD (R10)(CX*1), Y3
	VPADDD    (SI), Y0, Y0
	VPADDD    (SI)(R9*1), Y1, Y1
	VPADDD    (SI)(R9*2), Y2, Y2
	VPMAXSD   (R11)(CX*4), Y0, Y0
	VPMAXSD   Y1, Y2, Y1
	VPMAXSD   Y1, Y0, Y0
	VPADDD    Y3, Y0, Y0
	VMOVDQU   Y0, 4(DI)

	VPMOVSXBD (DX), Y1
	VPMOVSXBD (DX)(R8*1), Y2
	VPADDD    4(SI), Y1, Y1
	VPADDD    4(SI)(R9*1), Y2, Y2
	VPMAXSD   Y1, Y2, Y1
	VMOVDQU   Y1, 4(DI)(R9*1)

	VPADDD    (R12)(CX*4), Y0, Y1
	VPCMPGTD  Y8, Y11, Y2
	VPBLENDVB Y2, Y1, Y15, Y1
	VPMAXSD   Y1, Y14, Y14
	VPADDD    Y9, Y11, Y11

	VPMOVSXBD  1(DX)(R8*2), Y1
	VMOVDQU    (R13)(CX*4), Y3
	VPSUBD     Y3, Y1, Y1
	VPADDD     Y0, Y1, Y1
	VPSHUFD    $0x90, Y1, Y2
	VPMAXSD    Y2, Y1, Y1
	VPSHUFD    $0x44, Y1, Y2
	VPMAXSD    Y2, Y1, Y1
	VPSHUFD    $0xff, Y1, Y2
	VINSERTI128 $1, X2, Y15, Y2
	VPMAXSD    Y2, Y1, Y1
	VPERMD     Y1, Y10, Y2
	VPMAXSD    Y13, Y1, Y1
	VPMAXSD    Y2, Y13, Y13
	VPADDD     Y3, Y1, Y1
	VMOVDQU    Y1, 8(DI)(R9*2)

	ADDQ $8, BX
	ADDQ $8, DX
	ADDQ $32, SI
	ADDQ $32, DI
	ADDQ $8, CX
	CMPQ CX, row_width(AX)
	JLT  loop

	MOVQ row_cells(AX), DI
	MOVQ row_width(AX), CX
	LEAQ 4(DI)(CX*4), DI
	VMOVD X15, (DI)
	VMOVD X15, (DI)(R9*1)

	VEXTRACTI128 $1, Y14, X0
	VPMAXSD      X0, X14, X0
	VPSHUFD      $0x4e, X0, X1
	VPMAXSD      X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPMAXSD      X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+8(FP)
	VZEROUPPER
	RET
