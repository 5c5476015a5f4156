package fileio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// ErrPipeClosed means that the reader of standard output has gone, as head does.
var ErrPipeClosed = errors.New("standard output was closed")

// Outputs is a set of outputs that succeed or fail together: no file takes its
// name until all have been written in full. Streams, such as standard output
// and FIFOs, are written directly. It serves one goroutine.
type Outputs struct {
	// ShareStdout lets Create return one Output for all that go to standard output.
	ShareStdout bool

	files   *Files
	outputs []*Output
}

// NewOutputs returns an empty set. Follow it with Commit or Discard.
func (f *Files) NewOutputs() *Outputs { return &Outputs{files: f} }

// Output is a buffered writer whose errors name the file. After an error,
// every later write fails, and so does Commit.
type Output struct {
	files      *Files
	name       string // for messages
	buffer     *bufio.Writer
	compressor io.WriteCloser // nil unless the extension names a compression
	file       *os.File
	size       int64
	isStdout   bool
	target     string      // the resolved path; "" for a stream
	earlier    fs.FileInfo // what is there now; nil if nothing
}

// bufferBytes is the text of one BGZF block, so that a full buffer fills one.
const bufferBytes = 0xff00

// Create adds an output at path, compressed as its extension says. An empty path
// is standard output, like Standard.
func (o *Outputs) Create(path string, content Content) (*Output, error) {
	out, err := o.locate(path)
	for _, other := range o.outputs {
		if o.ShareStdout && out.isStdout && other.isStdout {
			return other, nil
		}
	}
	if err == nil {
		err = o.checkClash(out)
	}
	if err == nil && out.target != "" && out.earlier != nil {
		err = content.checkReplacing(out.target)
	}
	if err == nil {
		err = content.checkName(path)
	}
	if err == nil {
		err = o.open(out, path)
	}
	if err != nil {
		return nil, Named(out.name, err)
	}
	out.files = o.files
	var sink io.Writer = out.file
	o.outputs = append(o.outputs, out)
	if kind, compressed := compressions[strings.ToLower(filepath.Ext(path))]; compressed {
		if out.compressor, err = kind.writer(sink); err != nil {
			return nil, Named(out.name, err)
		}
		sink = out.compressor
	}
	out.buffer = bufio.NewWriterSize(sink, bufferBytes)
	return out, nil
}

// locate finds out what kind of output path is.
func (o *Outputs) locate(path string) (*Output, error) {
	stdout, _ := o.files.stdout.Stat()
	if path == "" || path == Standard {
		return &Output{name: "standard output", isStdout: true, earlier: stdout}, nil
	}
	out := &Output{name: path}
	var err error
	if out.earlier, err = os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return out, err
	}
	if out.isStdout = os.SameFile(out.earlier, stdout); out.isStdout {
		return out, nil
	}
	if out.earlier != nil && !out.earlier.Mode().IsRegular() {
		return out, nil
	}
	target, descriptor, err := resolve(path)
	if errors.Is(err, fs.ErrNotExist) {
		return out, errors.New("its folder does not exist")
	}
	if !descriptor {
		out.target = target
	}
	return out, err
}

func (o *Outputs) checkClash(out *Output) error {
	o.files.mutex.Lock()
	defer o.files.mutex.Unlock()
	if out.earlier != nil && o.files.isInput(out.earlier) {
		return fmt.Errorf("the output is also an input; %w", ErrClash)
	}
	for _, other := range o.outputs {
		same := os.SameFile(out.earlier, other.earlier) || out.target != "" && out.target == other.target
		if other != out && same && !isNull(out.earlier) {
			return fmt.Errorf("two outputs would be written here; %w", ErrClash)
		}
	}
	return nil
}

func isNull(info fs.FileInfo) bool {
	null, _ := os.Stat(os.DevNull)
	return os.SameFile(info, null)
}

func (o *Outputs) open(out *Output, path string) (err error) {
	switch {
	case out.isStdout:
		out.file = o.files.stdout
		return nil
	case out.target == "":
		out.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	case out.earlier != nil:
		// A rename would replace even a file that the user may not write.
		probe, err := os.OpenFile(out.target, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		probe.Close()
	}
	if out.file, err = o.files.createBeside(out.target); err == nil && out.earlier != nil {
		out.file.Chmod(out.earlier.Mode().Perm()) // fails on file systems without modes
	}
	return err
}

// Commit finishes all outputs and then gives the files their names, in the
// order of creation. It leaves the set empty, also after an error.
func (o *Outputs) Commit() error {
	defer o.Discard()
	for _, out := range o.outputs {
		if err := o.checkClash(out); err != nil {
			return Named(out.name, err)
		}
		if err := out.Finish(); err != nil {
			return err
		}
	}
	o.files.mutex.Lock() // an interrupt waits until all are renamed
	defer o.files.mutex.Unlock()
	for ; len(o.outputs) > 0; o.outputs = o.outputs[1:] {
		if out := o.outputs[0]; out.target != "" {
			if err := os.Rename(out.file.Name(), out.target); err != nil {
				return Named(out.name, err)
			}
			delete(o.files.unfinished, out.file.Name())
		}
	}
	return nil
}

// Discard drops what has not been committed.
func (o *Outputs) Discard() {
	for _, out := range o.outputs {
		if !out.isStdout {
			out.file.Close()
		}
		if out.target != "" {
			o.files.remove(out.file.Name())
		}
	}
	o.outputs = nil
}

// Finish ends the writing early, to free the buffer and the descriptor. The
// file still takes its name only at Commit. After an error, discard the set.
func (out *Output) Finish() error {
	if out.buffer == nil {
		return nil
	}
	err := out.buffer.Flush()
	out.buffer = nil
	if err == nil && out.compressor != nil {
		err = out.compressor.Close()
	}
	// Waiting for the disk is worth it only when a power cut could otherwise
	// lose the earlier file as well as the new one.
	if err == nil && out.target != "" && out.earlier != nil {
		err = out.file.Sync()
	}
	if err == nil && !out.isStdout {
		err = out.file.Close()
	}
	return out.explain(err)
}

// IsStdout reports whether the output goes to standard output, by any name.
func (out *Output) IsStdout() bool { return out.isStdout }

// Size returns the bytes written so far, before any compression.
func (out *Output) Size() int64 { return out.size }

func (out *Output) Write(p []byte) (int, error) {
	n, err := out.buffer.Write(p)
	out.size += int64(n)
	return n, out.explain(err)
}

func (out *Output) explain(err error) error {
	if err != nil && out.isStdout && errors.Is(err, syscall.EPIPE) {
		return ErrPipeClosed
	}
	return Named(out.name, err)
}
