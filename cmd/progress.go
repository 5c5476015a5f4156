package cmd

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A run shorter than this shows no bar; a longer one redraws it this often.
const progressInterval = 200 * time.Millisecond

// progress is the session's one bar.
type progress struct {
	description string
	total, done int64
	inBytes     bool
	begun       time.Time
	bar         *progressbar.ProgressBar // nil until first drawn
}

// startProgress replaces the bar with one that counts up to total, or without
// end if that is -1. It shows only at a terminal.
func (s *session) startProgress(description string, total int64, inBytes bool) {
	s.stopProgress()
	if s.quiet || total == 0 || !isTerminal(os.Stderr) {
		return
	}
	s.stderr.Lock()
	defer s.stderr.Unlock()
	s.progress = &progress{description: description, total: total, inBytes: inBytes, begun: time.Now()}
}

// advance moves the bar. Any goroutine may call it.
func (s *session) advance(n int64) {
	s.stderr.Lock()
	defer s.stderr.Unlock()
	p := s.progress
	if p == nil || s.screenInUse {
		return
	}
	if p.done += n; time.Since(p.begun) < progressInterval {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(p.total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(p.description),
			progressbar.OptionShowBytes(p.inBytes),
			progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(progressInterval),
			progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine of its own
			progressbar.OptionClearOnFinish(),
		)
	}
	p.bar.Set64(p.done)
}

func (s *session) stopProgress() {
	s.stderr.Lock()
	defer s.stderr.Unlock()
	s.progress.clear()
	s.progress = nil
}

func (p *progress) clear() {
	if p != nil && p.bar != nil {
		p.bar.Clear()
	}
}
