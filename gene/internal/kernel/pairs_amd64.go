//go:build !purego

package kernel

var usePairsAssembly = useAssembly

//go:noescape
func sumPairsAssembly(table *[Pairs]int8, triplets []uint8) (sum int)

//go:noescape
func sumPairsTwiceAssembly(first, second *[Pairs]int8, triplets []uint8) (firstSum, secondSum int)
