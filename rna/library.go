package rna

import (
	_ "embed"

	"genewren/internal/embedded"
	"genewren/rna/internal/layout"
)

//go:embed library.bin
var library string

// open returns the library's ID and sections. It reads only their sizes.
func open() (id string, sections []string) {
	id, sections, err := embedded.Split(layout.Header, library)
	if err != nil {
		panic("rna: " + err.Error())
	}
	return id, sections
}

// LibraryID returns a hash of the built-in models.
func LibraryID() string {
	id, _ := open()
	return id
}
