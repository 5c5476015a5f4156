package fileio

import (
	"bufio"
	"io"
	"os"
)

// Spool holds on disk text that belongs at the end of an output.
type Spool struct{ Output }

// NewSpool returns a spool beside the output, or in the system's temporary
// folder if that is a stream. Close it when done.
func (out *Output) NewSpool() (*Spool, error) {
	beside, name := out.target, out.name
	if beside == "" {
		name = os.TempDir()
		beside = name + string(os.PathSeparator)
	}
	file, err := out.files.createBeside(beside)
	if err != nil {
		return nil, Named(name, err)
	}
	return &Spool{Output{files: out.files, name: name, file: file, buffer: bufio.NewWriterSize(file, bufferBytes)}}, nil
}

// WriteTo copies out all that was written to the spool.
func (s *Spool) WriteTo(w io.Writer) (int64, error) {
	err := s.buffer.Flush()
	if err == nil {
		_, err = s.file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return 0, s.explain(err)
	}
	return io.Copy(w, s.file)
}

// Close removes the spool.
func (s *Spool) Close() {
	s.file.Close()
	s.files.remove(s.file.Name())
}
