//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define WEIGHT(name) (sweep_junction+name)(AX)

// BOTH loads a pair from the cell on the left and one from the cell on the right.
#define BOTH(left, right, X) \
	VMOVQ   (left)(SI), X; \
	VMOVHPS (right)(DI), X, X

// SHARED does the same for weights that both strands share.
#define SHARED(left, right, X) \
	VMOVSS  (left)(SI), X;  \
	VMOVSS  (right)(DI), X14; \
	VSHUFPS $0, X14, X, X

// func advanceAVX(s *sweep, behind, ahead *cell, left, right *node, scale *lanes)
TEXT ·advanceAVX(SB), NOSPLIT, $0-48
	MOVQ s+0(FP), AX
	MOVQ behind+8(FP), SI
	MOVQ ahead+16(FP), DI
	MOVQ left+24(FP), R8
	MOVQ right+32(FP), R9
	MOVQ scale+40(FP), BX

	VMOVUPS (BX), X9
	VMULPS  (sweep_leaving+0)(AX), X9, X0
	VMULPS  (sweep_leaving+16)(AX), X9, X1
	VMULPS  (sweep_leaving+32)(AX), X9, X2
	VMULPS  (sweep_leaving+48)(AX), X9, X3
	VMULPS  (sweep_exits+0)(AX), X9, X4
	VMULPS  (sweep_exits+16)(AX), X9, X5
	VMULPS  (sweep_exits+32)(AX), X9, X6
	VMULPS  sweep_ended(AX), X9, X7
	VMULPS  sweep_near(AX), X9, X8
	XORL    CX, CX

scale:
	VMULPS  sweep_delayed(AX)(CX*1), X9, X10
	VMOVUPS X10, sweep_delayed(AX)(CX*1)
	ADDL    $16, CX
	CMPL    CX, $(16*const_history)
	JB      scale

	MOVQ WEIGHT(junction_delay), R10
	SHLQ $4, R10
	XORL CX, CX // 16 × step

step:
	// X9 = arrived
	BOTH(cell_codon-3*cell__size, cell_codon, X9)
	SHARED(cell_insertion-4*cell__size, cell_insertion, X10)
	SHARED(cell_deletion-2*cell__size, cell_deletion, X11)
	VMULPS X2, X9, X9
	VMULPS X3, X10, X10
	VMULPS X1, X11, X11
	VADDPS X10, X9, X9
	VADDPS X11, X9, X9

	// X0 = leaving
	MOVL    CX, DX
	SUBL    R10, DX
	ANDL    $(16*const_history-1), DX
	VADDPS  sweep_delayed(AX)(DX*1), X7, X10
	VSHUFPS $0xb1, X7, X7, X11
	VADDPS  X11, X10, X10
	BOTH(cell_open, cell_close, X11)
	VMULPS  X11, X10, X10
	VMOVAPS X2, X3
	VMOVAPS X1, X2
	VMOVAPS X0, X1
	VADDPS  X10, X9, X0

	VMOVLHPS X0, X9, X10
	VMOVHLPS X9, X0, X11
	VMOVUPS  X10, node_left(R8)
	VMOVUPS  X11, node_right(R9)

	// X9 = exit
	BOTH(cell_close, cell_open, X10)
	VMULPS  X10, X9, X9
	VADDPS  X9, X7, X7
	VMULPS  WEIGHT(junction_decay), X8, X8
	VADDPS  X9, X8, X8
	VMULPS  WEIGHT(junction_operon), X8, X10
	VMULPS  WEIGHT(junction_four), X9, X12
	VMULPS  WEIGHT(junction_one), X6, X13
	VADDPS  X12, X10, X10
	VADDPS  X13, X10, X10
	MOVL    CX, DX
	ANDL    $(16*const_history-1), DX
	VMOVUPS X10, sweep_delayed(AX)(DX*1)
	VMOVAPS X5, X6
	VMOVAPS X4, X5
	VMOVAPS X9, X4

	ADDQ $cell__size, SI
	SUBQ $cell__size, DI
	ADDQ $node__size, R8
	SUBQ $node__size, R9
	ADDL $16, CX
	CMPL CX, $(16*const_block)
	JB   step

	VMOVUPS X0, (sweep_leaving+0)(AX)
	VMOVUPS X1, (sweep_leaving+16)(AX)
	VMOVUPS X2, (sweep_leaving+32)(AX)
	VMOVUPS X3, (sweep_leaving+48)(AX)
	VMOVUPS X4, (sweep_exits+0)(AX)
	VMOVUPS X5, (sweep_exits+16)(AX)
	VMOVUPS X6, (sweep_exits+32)(AX)
	VMOVUPS X7, sweep_ended(AX)
	VMOVUPS X8, sweep_near(AX)
	RET

// func climbAVX(best [][4]int32, gains [][2]int32)
TEXT ·climbAVX(SB), NOSPLIT, $0-48
	MOVQ    best_base+0(FP), DI
	MOVQ    gains_base+24(FP), SI
	MOVQ    gains_len+32(FP), CX
	MOVL    $const_shiftUnits, AX
	VMOVD   AX, X8
	VPSHUFD $0, X8, X8
	MOVL    $const_geneUnits, AX
	VMOVD   AX, X9
	VPSHUFD $0, X9, X9
	VMOVDQU (DI), X3
	VMOVDQU 16(DI), X2
	VMOVDQU 32(DI), X1
	VMOVDQU 48(DI), X0
	VPSHUFD $0xee, X0, X4 // the best of all paths
	TESTQ   CX, CX
	JZ      done

position:
	VPSHUFD     $0xee, X2, X5
	VPSUBD      X9, X5, X5
	VPMAXSD     X2, X5, X5
	VPMAXSD     X1, X3, X6
	VPSUBD      X8, X6, X6
	VPMAXSD     X6, X5, X5
	VMOVQ       (SI), X6
	VPADDD      X6, X5, X5
	VPSHUFD     $0xe1, X5, X6
	VPMAXSD     X5, X6, X6
	VPMAXSD     X6, X4, X4
	VMOVDQA     X2, X3
	VMOVDQA     X1, X2
	VMOVDQA     X0, X1
	VPUNPCKLQDQ X4, X5, X0
	VMOVDQU     X0, 64(DI)
	ADDQ        $16, DI
	ADDQ        $8, SI
	DECQ        CX
	JNZ         position

done:
	RET

// TRIPLET leaves in R the one at a position from the cell's.
#define TRIPLET(AT, R) \
	MOVBLZX (3+AT)(SI), R \
	ANDL    $63, R

// DICODON leaves in X the odds of the triplets A and B.
#define DICODON(A, B, X) \
	IMUL3L $8, A, R10         \
	LEAL  (B)(R10*8), R10     \
	VMOVQ (BX)(R10*8), X

// SITE leaves in X the terms of the one at a position from the cell's.
#define SITE(AT, X) \
	MOVBLZX (1+AT)(DX), R10 \
	SHLL    $4, R10         \
	VMOVUPS cellTerms_indels(AX)(R10*1), X

// func fillCellsAVX(cells []cell, t *cellTerms, dicodons *[kernel.Pairs]pair, triplets, sites *uint8)
TEXT ·fillCellsAVX(SB), NOSPLIT, $0-56
	MOVQ         cells_base+0(FP), DI
	MOVQ         cells_len+8(FP), CX
	MOVQ         t+24(FP), AX
	MOVQ         dicodons+32(FP), BX
	MOVQ         triplets+40(FP), SI
	MOVQ         sites+48(FP), DX
	VBROADCASTSS cellTerms_faithful(AX), X8

	// X4 and X5 are the last two sites, and X6 the sum of three.
	SITE(-1, X6)
	SITE(0, X4)
	SITE(1, X5)
	VADDPS X4, X6, X6
	VADDPS X5, X6, X6

cell:
	TRIPLET(-3, R8)
	TRIPLET(0, R9)
	TRIPLET(3, R11)
	DICODON(R8, R9, X0)
	DICODON(R9, R11, X1)
	VBLENDPS $2, X1, X0, X0
	VMULPS   X8, X0, X0

	VADDPS   X5, X4, X7
	VMOVAPS  X5, X4
	SITE(2, X5)
	VADDPS   X5, X7, X7
	VBLENDPS $4, X6, X0, X0
	VBLENDPS $8, X7, X0, X0
	VMOVAPS  X7, X6

	SHLL    $5, R8
	SHLL    $5, R9
	VADDPS  cellTerms_here(AX)(R9*1), Y0, Y0
	VORPS   cellTerms_before(AX)(R8*1), Y0, Y0
	VMOVUPS Y0, (DI)
	ADDQ    $cell__size, DI
	INCQ    SI
	INCQ    DX
	DECQ    CX
	JNZ     cell
	VZEROUPPER
	RET

#define EACH(VALUE, X, Y) \
	MOVL         $VALUE, AX \
	VMOVD        AX, X      \
	VPBROADCASTB X, Y

// LONGER counts in Y2 the bases whose run, which Y3 marks, reaches so far back.
#define LONGER(BACK) \
	VPAND    (-BACK)(SI), Y8, Y4 \
	VPCMPEQB Y1, Y4, Y4          \
	VPAND    Y4, Y3, Y3          \
	VPSUBB   Y3, Y2, Y2

// func markSitesAVX2(sites []uint8, triplets *uint8)
TEXT ·markSitesAVX2(SB), NOSPLIT, $0-32
	MOVQ sites_base+0(FP), DI
	MOVQ sites_len+8(FP), CX
	MOVQ triplets+24(FP), SI
	EACH(0x70, X8, Y8) // the first base of a triplet, or Unknown
	EACH(0x30, X9, Y9)
	EACH(1, X10, Y10)

block:
	VMOVDQU  (SI), Y0
	VPAND    Y8, Y0, Y1
	VPXOR    Y2, Y2, Y2
	VPCMPEQB Y3, Y3, Y3
	LONGER(1)
	LONGER(2)
	LONGER(3)
	LONGER(4)
	LONGER(5)
	LONGER(6)
	LONGER(7)
	VPADDB   Y2, Y2, Y2
	VPADDB   Y10, Y2, Y2

	// G and C add one more.
	VPSRLW $4, Y0, Y3
	VPSRLW $5, Y0, Y4
	VPXOR  Y4, Y3, Y3
	VPAND  Y10, Y3, Y3
	VPADDB Y3, Y2, Y2

	// Inside a run there is no site.
	VPSLLW   $2, Y0, Y3
	VPAND    Y9, Y3, Y3
	VPCMPEQB Y1, Y3, Y3
	VPANDN   Y2, Y3, Y2
	VMOVDQU  Y2, (DI)
	ADDQ     $const_siteBlock, SI
	ADDQ     $const_siteBlock, DI
	SUBQ     $const_siteBlock, CX
	JGT      block
	VZEROUPPER
	RET
