package pipeline

import (
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Sample is one input of a collection.
type Sample struct {
	Name string // of its output files
	Path string
}

// SampleName names a sample after its file, less the usual extensions.
func SampleName(path string) string {
	if path == Standard {
		return "stdin"
	}
	name := filepath.Base(path)
	for _, extensions := range []string{".gz .bgz .bz2 .xz .zst .lz4", ".txt", ".fna .fa .fasta .fas .fsa .fst .ffn .mfa .seq"} {
		extension := filepath.Ext(name)
		if extension != name && slices.Contains(strings.Fields(extensions), strings.ToLower(extension)) {
			name = strings.TrimSuffix(name, extension)
		}
	}
	return name
}

// NameSamples names each sample after its file. Names that collide take on
// their folders, the nearest first, until they differ.
func NameSamples(paths []string) ([]Sample, error) {
	samples := make([]Sample, len(paths))
	folders := make([]string, len(paths))
	for i, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		samples[i], folders[i] = Sample{SampleName(path), path}, filepath.Dir(absolute)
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

// ReadSamples reads a table of names and paths, or a list of paths alone.
// Errors begin with the file's name.
func ReadSamples(r io.Reader, file string) ([]Sample, error) {
	rows, err := readRows(r)
	if err != nil {
		return nil, Named(file, err)
	}
	nameColumn, pathColumn := 0, 1
	if at := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) > 1 }); at < 0 {
		return listedPaths(rows, file)
	} else if name, path, ok := rows[at].headings(); ok {
		nameColumn, pathColumn, rows = name, path, rows[at+1:] // less any title too
	}
	var samples []Sample
	lines := map[string]int{}
	for _, row := range rows {
		sample := Sample{row.cell(nameColumn), row.cell(pathColumn)}
		switch first := lines[foldName(sample.Name)]; {
		case sample.Name == "" || sample.Path == "":
			return nil, fmt.Errorf("%s:%d: want a name and a path, with a tab between them", file, row.line)
		case strings.ContainsFunc(sample.Name, func(c rune) bool { return c == '/' || c == '\\' || unicode.IsControl(c) }):
			return nil, fmt.Errorf("%s:%d: %q cannot be part of a file's name; the name comes first, then the path", file, row.line, sample.Name)
		case first != 0:
			return nil, fmt.Errorf("%s:%d: the name %q is also on line %d", file, row.line, sample.Name, first)
		}
		lines[foldName(sample.Name)] = row.line
		samples = append(samples, sample)
	}
	if len(samples) == 0 {
		return nil, fmt.Errorf("%s: lists no samples", file)
	}
	return samples, nil
}

func listedPaths(rows []row, file string) ([]Sample, error) {
	var paths []string
	for i, row := range rows {
		if i > 0 || !isHeading(row.cell(0), pathHeadings) {
			paths = append(paths, row.cell(0))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: lists no samples", file)
	}
	samples, err := NameSamples(paths)
	return samples, Named(file, err)
}

const (
	nameHeadings = "name sample id sampleid samplename isolate strain"
	pathHeadings = "path file filename filepath fasta assembly genome contigs"
)

func isHeading(cell, headings string) bool {
	word := strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(c rune) bool { return strings.ContainsRune(" _-", c) }), "")
	return slices.Contains(strings.Fields(headings), word)
}

// row is a line of a table, without the empty cells at its end.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) headings() (name, path int, ok bool) {
	name = slices.IndexFunc(r.cells, func(cell string) bool { return isHeading(cell, nameHeadings) })
	path = slices.IndexFunc(r.cells, func(cell string) bool { return isHeading(cell, pathHeadings) })
	return name, path, name >= 0 && path >= 0
}

// readRows reads a table whose cells are separated by the first of tab,
// comma, semicolon and space that its last row holds.
func readRows(r io.Reader) ([]row, error) {
	content, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	last := ""
	for line := range strings.Lines(text) {
		if strings.Trim(line, "\t,; \n") != "" && line[0] != '#' {
			last = strings.Trim(line, " \n")
		}
	}
	table := csv.NewReader(strings.NewReader(text))
	table.Comma, table.Comment, table.FieldsPerRecord, table.LazyQuotes = '\t', '#', -1, true
	for _, separator := range " ;,\t" {
		if strings.ContainsRune(last, separator) {
			table.Comma = separator
		}
	}
	table.TrimLeadingSpace = table.Comma != '\t'
	var rows []row
	for {
		cells, err := table.Read()
		if err == io.EOF {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		filled := 0
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
				filled = i + 1
			}
		}
		if line, _ := table.FieldPos(0); filled > 0 {
			rows = append(rows, row{line, cells[:filled]})
		}
	}
}
