package fileio

import (
	"errors"
	"io"
	"maps"
	"os"
	"testing"
)

// inScratch moves the test to a new folder with the given files.
func inScratch(t *testing.T, contents map[string]string) *Files {
	t.Chdir(t.TempDir())
	for name, content := range contents {
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
	return NewFiles(os.Stdin, os.Stdout)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, outputs *Outputs, path, content string) *Output {
	t.Helper()
	out, err := outputs.Create(path)
	must(t, err)
	io.WriteString(out, content)
	return out
}

func wantFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOutputsAppearTogetherOrNotAtAll(t *testing.T) {
	before := map[string]string{"old": "earlier"}
	for name, c := range map[string]struct {
		end  func(files *Files, outputs *Outputs, last *Output)
		want map[string]string
	}{
		"commit":    {func(_ *Files, o *Outputs, _ *Output) { o.Commit() }, map[string]string{"old": "one", "new": "two"}},
		"discard":   {func(_ *Files, o *Outputs, _ *Output) { o.Discard() }, before},
		"interrupt": {func(f *Files, _ *Outputs, _ *Output) { f.Abandon() }, before},
		"the last write fails": {func(_ *Files, o *Outputs, last *Output) {
			last.file.Close()
			o.Commit()
		}, before},
		"opened later as an input": {func(f *Files, o *Outputs, _ *Output) {
			f.Protect("old")
			o.Commit()
		}, before},
	} {
		t.Run(name, func(t *testing.T) {
			files := inScratch(t, before)
			outputs := files.NewOutputs()
			write(t, outputs, "old", "one")
			c.end(files, outputs, write(t, outputs, "new", "two"))
			wantFolder(t, c.want)
		})
	}
}

func TestClashesAreSeenThroughLinks(t *testing.T) {
	files := inScratch(t, map[string]string{"in": "ACGT"})
	must(t, errors.Join(os.Symlink("in", "soft"), os.Link("in", "hard"), os.Symlink("out", "dangling"), os.Symlink(".", "here")))
	must(t, files.Protect("in"))
	outputs := files.NewOutputs()
	defer outputs.Discard()
	write(t, outputs, "out", "")
	for _, path := range []string{"in", "./in", "soft", "hard", "out", "here/out", "dangling"} {
		if _, err := outputs.Create(path); !errors.Is(err, ErrClash) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	write(t, outputs, os.DevNull, "")
	write(t, outputs, os.DevNull, "")
}

func TestReplacingKeepsLinkAndMode(t *testing.T) {
	outputs := inScratch(t, map[string]string{"file": "earlier"}).NewOutputs()
	must(t, errors.Join(os.Chmod("file", 0o640), os.Symlink("file", "link")))
	write(t, outputs, "link", "later")
	must(t, outputs.Commit())
	wantFolder(t, map[string]string{"file": "later", "link": "later"})
	if info, _ := os.Stat("file"); info.Mode().Perm() != 0o640 {
		t.Errorf("mode %v", info.Mode())
	}
}
