package samples

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"genewren/internal/fileio"
)

// ReadSheet reads a table of names and paths, or a list of paths alone.
// Errors begin with the file's name.
func ReadSheet(r io.Reader, file string) ([]Sample, error) {
	rows, err := readRows(r)
	if err != nil {
		return nil, fileio.Named(file, err)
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
	samples, err := FromPaths(paths)
	return samples, fileio.Named(file, err)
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
