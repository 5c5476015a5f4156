package cmd

import (
	"os"

	"genewren/internal/progress"
)

// startProgress replaces the bar with one that counts up to total, or without
// end if that is -1. It shows only at a terminal.
func (s *session) startProgress(description string, total int64, inBytes bool) {
	s.stopProgress()
	if s.quiet || total == 0 || !isTerminal(os.Stderr) {
		return
	}
	s.stderr.Lock()
	defer s.stderr.Unlock()
	s.progress = progress.New(os.Stderr, description, total, inBytes)
}

// advance moves the bar. Any goroutine may call it.
func (s *session) advance(n int64) {
	s.stderr.Lock()
	defer s.stderr.Unlock()
	if s.progress != nil && !s.screenInUse {
		s.progress.Advance(n)
	}
}

func (s *session) stopProgress() {
	s.stderr.Lock()
	defer s.stderr.Unlock()
	s.progress.Clear()
	s.progress = nil
}
