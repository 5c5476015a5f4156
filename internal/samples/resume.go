package samples

import (
	"encoding/json"
	"os"
	"path/filepath"

	"genewren/internal/pipeline"
)

// Completed returns the summary of an earlier run of a resumable job, if that
// made the same request of an input not changed since, and its files are whole.
func Completed(j *pipeline.Job) (*pipeline.Summary, bool) {
	text, err := os.ReadFile(j.SummaryPath)
	var earlier pipeline.Summary
	if err != nil || json.Unmarshal(text, &earlier) != nil || !sameRequest(earlier.Request, j.Request) {
		return nil, false
	}
	input, inputErr := os.Stat(j.Input)
	written, writtenErr := os.Stat(j.SummaryPath)
	if inputErr != nil || writtenErr != nil || j.InputBytes == 0 || input.ModTime().After(written.ModTime()) {
		return nil, false
	}
	for _, path := range j.Paths() {
		size, listed := earlier.Files[filepath.Base(path)]
		if info, err := os.Stat(path); err != nil || !listed || info.Size() != size {
			return nil, false
		}
	}
	return &earlier, true
}

// sameRequest compares what a summary keeps of two requests.
func sameRequest(a, b pipeline.Request) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return string(first) == string(second)
}
