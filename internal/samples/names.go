package samples

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"genewren/internal/fileio"
)

// Sample is one input of a collection.
type Sample struct {
	Name string // of its output files
	Path string
}

const sequenceExtensions = ".fna .fa .fasta .fas .fsa .fst .ffn .mfa .seq .fq .fastq .gb .gbk .gbff .gbf .genbank .embl"

// NameOf names a sample after its file, less the usual extensions.
func NameOf(path string) string {
	if path == fileio.Standard {
		return "stdin"
	}
	name := filepath.Base(path)
	for _, extensions := range []string{".gz .bgz .bz2 .xz .zst .lz4", ".txt", sequenceExtensions} {
		extension := filepath.Ext(name)
		if extension != name && slices.Contains(strings.Fields(extensions), strings.ToLower(extension)) {
			name = strings.TrimSuffix(name, extension)
		}
	}
	return name
}

// FromPaths names each sample after its file. Names that collide take on
// their folders, the nearest first, until they differ.
func FromPaths(paths []string) ([]Sample, error) {
	samples := make([]Sample, len(paths))
	folders := make([]string, len(paths))
	for i, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		samples[i], folders[i] = Sample{NameOf(path), path}, filepath.Dir(absolute)
	}
	for renamed := true; renamed; {
		renamed = false
		uses := make(map[string]int, len(samples))
		for _, sample := range samples {
			uses[foldName(sample.Name)]++
		}
		for i := range samples {
			if parent := filepath.Dir(folders[i]); uses[foldName(samples[i].Name)] > 1 && parent != folders[i] {
				samples[i].Name = filepath.Base(folders[i]) + "_" + samples[i].Name
				folders[i], renamed = parent, true
			}
		}
	}
	seen := make(map[string]string, len(samples))
	for _, sample := range samples {
		if first, taken := seen[foldName(sample.Name)]; taken {
			return nil, fmt.Errorf("%s and %s would be samples of one name; name them with --samples", first, sample.Path)
		}
		seen[foldName(sample.Name)] = sample.Path
	}
	return samples, nil
}

// foldName ignores case, as macOS does in file names.
func foldName(name string) string { return strings.ToLower(name) }
