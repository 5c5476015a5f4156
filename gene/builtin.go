//go:build 386 || amd64 || arm || arm64 || loong64 || ppc64le || riscv64 || wasm

package gene

import (
	_ "embed"
	"io"
	"slices"
	"sync"
	"unsafe"

	"genewren/gene/internal/kernel"
	"genewren/gene/internal/network"
)

// builtinBytes is a library as it lies in memory on the little-endian machines
// listed above, so loading costs nothing. `make tables` writes it.
//
//go:embed builtin.bin
var builtinBytes string

var builtin = sync.OnceValue(func() *library { return viewLibrary(builtinBytes) })

func (lib *library) write(w io.Writer) error {
	_, err := w.Write(slices.Concat(
		bytesOf([]uint32{uint32(len(lib.panel))}),
		bytesOf(lib.tables[:]),
		bytesOf(lib.signatures),
		bytesOf(lib.untrained.start.Weights), bytesOf(lib.untrained.gene.Weights), bytesOf(lib.trained.gene.Weights),
		bytesOf(lib.panel),
	))
	return err
}

func viewLibrary(data string) *library {
	organisms := int(view[uint32](&data, 1)[0])
	lib := &library{tables: &view[gcTables](&data, 1)[0]}
	lib.signatures = view[[64]kernel.Row](&data, (organisms+kernel.Width-1)/kernel.Width)
	start := network.Over(startShape, view[kernel.Row](&data, startShape.Rows()))
	for _, j := range []*judges{&lib.untrained, &lib.trained} {
		*j = judges{start, network.Over(geneShape, view[kernel.Row](&data, geneShape.Rows()))}
	}
	lib.panel = view[organism](&data, organisms)
	if data != "" {
		panic("builtin.bin does not match the code: run `make tables`")
	}
	return lib
}

// view takes n read-only values, which must hold no pointers, off the front of data.
func view[T any](data *string, n int) []T {
	size := n * int(unsafe.Sizeof(*new(T)))
	front := (*data)[:size]
	*data = (*data)[size:]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(front))), n)
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}
