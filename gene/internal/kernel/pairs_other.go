//go:build !amd64 || purego

package kernel

// On arm64 one instruction extracts a field, so Go is as short as assembly would be.
const usePairsAssembly = false

// Never called; they let the dispatch compile on every architecture.
var (
	sumPairsAssembly      = sumPairsGo
	sumPairsTwiceAssembly = sumPairsTwiceGo
)
