// Package progress draws a bar for a run that turns out to be long.
package progress

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A run shorter than this shows no bar; a longer one redraws it this often.
const interval = 200 * time.Millisecond

// A Bar serves one goroutine at a time.
type Bar struct {
	out         io.Writer
	description string
	total, done int64
	inBytes     bool
	begun       time.Time
	bar         *progressbar.ProgressBar // nil until first drawn
}

// New returns a bar that counts up to total, or without end if that is -1.
func New(out io.Writer, description string, total int64, inBytes bool) *Bar {
	return &Bar{out: out, description: description, total: total, inBytes: inBytes, begun: time.Now()}
}

// Advance moves the bar.
func (p *Bar) Advance(n int64) {
	if p.done += n; time.Since(p.begun) < interval {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(p.total,
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(p.description),
			progressbar.OptionShowBytes(p.inBytes),
			progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(interval),
			progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine of its own
			progressbar.OptionClearOnFinish(),
		)
	}
	p.bar.Set64(p.done)
}

// Clear takes the bar, which may be nil, off the screen until it next advances.
func (p *Bar) Clear() {
	if p != nil && p.bar != nil {
		p.bar.Clear()
	}
}
