package fasta

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"

	"github.com/shenwei356/xopen"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the content of any text file as UTF-8, without compression or
// a byte-order mark. An empty file is an error. Errors, also those of later
// reads, give the cause and not the file's name.
func Text(r io.Reader) (io.Reader, error) {
	raw := &source{r: r}
	plain, err := xopen.Buf(raw)
	if err != nil {
		return nil, raw.explain(err)
	}
	return transform.NewReader(explained{plain, raw}, unicode.BOMOverride(transform.Nop)), nil
}

// source remembers what xopen's errors leave out. A decompressor may read it
// from another goroutine.
type source struct {
	r        io.Reader
	hasBytes atomic.Bool
	failure  atomic.Pointer[error]
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if n > 0 {
		s.hasBytes.Store(true)
	}
	if err != nil && err != io.EOF {
		failure := err
		s.failure.Store(&failure)
	}
	return n, err
}

func (s *source) explain(err error) error {
	if failure := s.failure.Load(); failure != nil {
		if withPath, ok := errors.AsType[*fs.PathError](*failure); ok {
			return withPath.Err
		}
		return *failure
	}
	switch {
	case !s.hasBytes.Load():
		return errors.New("the file is empty")
	case errors.Is(err, xopen.ErrNoContent):
		return errors.New("the compressed file is empty, truncated or damaged")
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("the compressed file is truncated; copy or download it again")
	}
	return fmt.Errorf("the compressed file is truncated or damaged (%w)", err)
}

type explained struct {
	r   io.Reader
	raw *source
}

func (e explained) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if err != nil && err != io.EOF {
		err = e.raw.explain(err)
	}
	return n, err
}
