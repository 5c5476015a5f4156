//go:build !purego

#include "textflag.h"

// CLASSIFY sets the bytes of plain where a letter is A, C, G or T, and leaves the letter's
// number in the low two bits of its byte. Bits 1 and 2 of the letters tell them apart.
#define CLASSIFY(letters, plain) \
	VUSHR $1, letters.B16, V20.B16 \
	VUSHR $2, letters.B16, V21.B16 \
	VEOR  V21.B16, V20.B16, V20.B16 \
	VAND  V17.B16, V20.B16, V20.B16 \
	VTBL  V20.B16, [V16.B16], plain.B16 \
	VCMEQ letters.B16, plain.B16, plain.B16 \
	VAND  plain.B16, V20.B16, letters.B16

// GATHER leaves in R5 a bit for each byte of four registers that has the bit of test.
#define GATHER(test, a, b, c, d) \
	VCMTST test.B16, a.B16, V20.B16 \
	VCMTST test.B16, b.B16, V21.B16 \
	VCMTST test.B16, c.B16, V22.B16 \
	VCMTST test.B16, d.B16, V23.B16 \
	VAND   V24.B16, V20.B16, V20.B16 \
	VAND   V24.B16, V21.B16, V21.B16 \
	VAND   V24.B16, V22.B16, V22.B16 \
	VAND   V24.B16, V23.B16, V23.B16 \
	VADDP  V21.B16, V20.B16, V20.B16 \
	VADDP  V23.B16, V22.B16, V22.B16 \
	VADDP  V22.B16, V20.B16, V20.B16 \
	VADDP  V20.B16, V20.B16, V20.B16 \
	VMOV   V20.D[0], R5

// func encodeWordsNEON(high, low, unknown []uint64, bases []byte)
TEXT ·encodeWordsNEON(SB), NOSPLIT, $0-96
	MOVD  high_base+0(FP), R0
	MOVD  high_len+8(FP), R4
	MOVD  low_base+24(FP), R1
	MOVD  unknown_base+48(FP), R2
	MOVD  bases_base+72(FP), R3
	MOVD  $0x54474341, R5 // ACGT
	VDUP  R5, V16.S4
	VMOVI $3, V17.B16
	VMOVI $2, V18.B16
	VMOVI $1, V19.B16
	MOVD  $0x8040201008040201, R5
	VDUP  R5, V24.D2
	B     next

loop:
	VLD1.P 64(R3), [V0.B16, V1.B16, V2.B16, V3.B16]
	CLASSIFY(V0, V4)
	CLASSIFY(V1, V5)
	CLASSIFY(V2, V6)
	CLASSIFY(V3, V7)
	GATHER(V18, V0, V1, V2, V3)
	MOVD.P R5, 8(R0)
	GATHER(V19, V0, V1, V2, V3)
	MOVD.P R5, 8(R1)
	GATHER(V19, V4, V5, V6, V7)
	MVN    R5, R5
	MOVD.P R5, 8(R2)

next:
	SUBS $1, R4
	BGE  loop
	RET
