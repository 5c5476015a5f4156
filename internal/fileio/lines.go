package fileio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Lines reads text a line at a time. LF, CRLF and CR all end a line.
type Lines struct {
	Number int // of the line last read, from 1
	Limit  int // on a line's bytes; it may change between lines, up to its first value

	scanner  *bufio.Scanner
	searched int // bytes of the next line that are known to hold no end
}

// NewLines refuses a line of more than about limit bytes.
func NewLines(r io.Reader, limit int) *Lines {
	l := &Lines{scanner: bufio.NewScanner(r), Limit: limit}
	l.scanner.Buffer(make([]byte, min(bufferBytes, limit)), limit+len("\r\n"))
	l.scanner.Split(l.split)
	return l
}

// Next returns a line without its end, valid until the next call, or io.EOF.
func (l *Lines) Next() ([]byte, error) {
	more := l.scanner.Scan()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is longer than the limit of %d bytes", l.Number+1, l.Limit)
	case err != nil: // at once, since the last line may be cut short
		return nil, err
	case !more:
		return nil, io.EOF
	}
	l.Number++
	return l.scanner.Bytes(), nil
}

func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := l.searched + LineLength(data[l.searched:])
	if end > l.Limit {
		return 0, nil, bufio.ErrTooLong
	}
	mayGoOn := end == len(data) || end == len(data)-1 && data[end] == '\r'
	if len(data) == 0 || mayGoOn && !atEOF {
		l.searched = end
		return 0, nil, nil
	}
	l.searched = 0
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// LineLength returns the offset of the first LF or CR, or else the length of text.
func LineLength(text []byte) int {
	const step = 4096 // so that a file without LF is not searched to its end for each line
	for from := 0; from < len(text); from += step {
		piece := text[from:min(from+step, len(text))]
		end := bytes.IndexByte(piece, '\n')
		if end >= 0 {
			piece = piece[:end]
		}
		if at := bytes.IndexByte(piece, '\r'); at >= 0 {
			return from + at
		}
		if end >= 0 {
			return from + end
		}
	}
	return len(text)
}
