package samples

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"genewren/internal/fileio"
	"genewren/internal/pipeline"
)

// staleExtension is added to the files of an earlier run that no longer stand for their sample.
const staleExtension = ".stale"

// PlaceOf returns the path of an input from the folder of its outputs, which
// stays the same wherever the program is run from. It is empty for a stream.
func PlaceOf(input, folder string) string {
	if isStream(input) {
		return ""
	}
	real := func(path string) string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		path, _ = filepath.Abs(path)
		return path
	}
	inputFolder, name := filepath.Split(input)
	place, _ := filepath.Rel(real(folder), filepath.Join(real(inputFolder+"."), name))
	return filepath.ToSlash(place)
}

func isStream(input string) bool {
	info, err := os.Stat(input)
	return input == fileio.Standard || err == nil && !info.Mode().IsRegular()
}

// Checksummed returns a reader of r, and a function that reads the rest and gives the SHA-256 of all.
func Checksummed(r io.Reader) (io.Reader, func() (string, error)) {
	hash := sha256.New()
	return io.TeeReader(r, hash), func() (string, error) {
		_, err := io.Copy(hash, r)
		return hex.EncodeToString(hash.Sum(nil)), err
	}
}

// hasInput reports whether a job's input has a checksum, which it notes in the job. It leaves a stream unread.
func hasInput(j *pipeline.Job, checksum string) bool {
	if j.InputSHA256 == "" && !isStream(j.Input) {
		if file, err := os.Open(j.Input); err == nil {
			defer file.Close()
			_, finish := Checksummed(file)
			j.InputSHA256, _ = finish()
		}
	}
	return checksum != "" && j.InputSHA256 == checksum
}

// Earlier is what an earlier run left under a sample's name.
type Earlier struct {
	job     *pipeline.Job
	summary *pipeline.Summary // nil if there is none, or it is cut short
	stale   bool              // the sample has failed since
}

// FindEarlier reads the summary that a job would replace.
func FindEarlier(j *pipeline.Job) Earlier {
	for _, extension := range []string{"", staleExtension} {
		var summary pipeline.Summary
		if text, err := os.ReadFile(j.SummaryPath + extension); err == nil && json.Valid(text) {
			json.Unmarshal(text, &summary) // another program's leaves it empty
			return Earlier{j, &summary, extension != ""}
		}
	}
	return Earlier{job: j}
}

// CheckOwner refuses to replace the results of another input: one with neither
// the same place nor the same content. A stream must have been read first.
func (e Earlier) CheckOwner() error {
	j, s := e.job, e.summary
	switch {
	case s == nil, j.InputPlace != "" && s.InputPlace == j.InputPlace, hasInput(j, s.InputSHA256):
		return nil
	case s.Sample == "":
		return fmt.Errorf("%s is not genewren's; give --force to replace it with the results of %s, or %w", j.SummaryPath, fileio.InputName(j.Input), fileio.ErrClash)
	case s.InputSHA256 == "" && s.Input == j.Input: // the path is all that is known
		return nil
	}
	return fmt.Errorf("%s: sample %q is taken by another input, which was given as %s; give --force to replace its results, or %w with --samples",
		fileio.InputName(j.Input), j.Sample, fileio.InputName(s.Input), fileio.ErrClash)
}

// Completed returns the earlier summary, as the job would write it, if that run made the same
// request of the same bytes and its files are whole. It also tells whether the input has moved.
func (e Earlier) Completed() (summary *pipeline.Summary, moved bool) {
	j := e.job
	if e.summary == nil || e.stale || !hasInput(j, e.summary.InputSHA256) {
		return nil, false
	}
	s := *e.summary
	moved = s.Input != j.Input || s.InputPlace != j.InputPlace
	s.Input, s.InputPlace, s.InputBytes = j.Input, j.InputPlace, j.InputBytes
	if !sameRequest(s.Request, j.Request) {
		return nil, false
	}
	for _, path := range j.Paths() {
		size, listed := s.Files[filepath.Base(path)]
		if info, err := os.Stat(path); err != nil || !listed || info.Size() != size {
			return nil, false
		}
	}
	return &s, moved
}

// sameRequest compares what a summary keeps of two requests.
func sameRequest(a, b pipeline.Request) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return string(first) == string(second)
}

// paths lists the earlier files, the summary first.
func (e Earlier) paths() []string {
	if e.summary == nil || e.summary.Sample == "" {
		return nil
	}
	paths := []string{e.job.SummaryPath}
	for name := range e.summary.Files {
		paths = append(paths, filepath.Join(filepath.Dir(e.job.SummaryPath), filepath.Base(name)))
	}
	return paths
}

// Failed marks the earlier files as stale, so that the sample neither looks finished nor loses them.
func (e Earlier) Failed() {
	for _, path := range e.paths() {
		if !e.stale {
			os.Rename(path, path+staleExtension)
		}
	}
}

// Replaced removes the stale files that the job has written anew. Those that it has
// not, such as another format, are marked as stale if they came from other content.
func (e Earlier) Replaced() {
	written := append(e.job.Paths(), e.job.SummaryPath)
	for _, path := range e.paths() {
		if slices.ContainsFunc(written, func(w string) bool { return filepath.Base(w) == filepath.Base(path) }) {
			os.Remove(path + staleExtension)
		} else if !e.stale && e.summary.InputSHA256 != e.job.InputSHA256 {
			os.Rename(path, path+staleExtension)
		}
	}
}
