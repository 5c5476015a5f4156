package cmd

import (
	"fmt"
	"os"
	"runtime"
	"sync"

	"genewren/fasta"
	"genewren/internal/fileio"
	"genewren/internal/progress"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// session is what the commands of one process share: the flags that mean the
// same in each, the files, and standard error.
type session struct {
	output    string // -o; empty for standard output
	threads   int
	quiet     bool
	precision int

	files   *fileio.Files
	outputs *fileio.Outputs // committed when the command succeeds
	reading fasta.Options   // how sequences are read
	created int             // outputs so far

	versionWanted bool
	started       bool // errors before this are cobra's, about usage

	stderr      sync.Mutex // guards the rest, and writes to standard error
	screenInUse bool       // results go to the terminal, where a bar would garble them
	progress    *progress.Bar
}

const (
	defaultPrecision = 6
	maxPrecision     = 17 // a float64 has no more digits
	maxThreads       = 1024
)

func newSession() *session {
	files := fileio.NewFiles(os.Stdin, os.Stdout)
	s := &session{threads: runtime.GOMAXPROCS(0), precision: defaultPrecision, files: files, outputs: files.NewOutputs()}
	s.reading.Warn = s.warn
	return s
}

// addOutputFlags gives a command -o and -q.
func (s *session) addOutputFlags(command *cobra.Command) {
	command.Flags().StringVarP(&s.output, "output", "o", "", "write to `FILE`, compressed if it ends in .gz, .zst, .xz or .bz2 (default: standard output)")
	s.addQuietFlag(command)
}

func (s *session) addQuietFlag(command *cobra.Command) {
	command.Flags().BoolVarP(&s.quiet, "quiet", "q", false, "print only errors and warnings")
}

func (s *session) addThreadsFlag(command *cobra.Command) {
	command.Flags().IntVarP(&s.threads, "threads", "j", s.threads, "use `N` threads; the output is the same at any N")
	command.Flags().Lookup("threads").DefValue = "all CPUs"
}

func (s *session) addPrecisionFlag(command *cobra.Command) {
	command.Flags().IntVar(&s.precision, "precision", s.precision, "write `N` decimals in TSV")
}

func (s *session) applySharedFlags() error {
	if s.threads < 1 {
		return usagef("--threads must be 1 or more, not %d", s.threads)
	}
	if s.precision < 0 || s.precision > maxPrecision {
		return usagef("--precision must be from 0 to %d, not %d", maxPrecision, s.precision)
	}
	s.threads = min(s.threads, maxThreads)
	s.reading.Threads = s.threads
	// Compression and garbage collection then keep to the limit too.
	if s.threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(s.threads)
	}
	return nil
}

// create adds a buffered output, standard output if path is empty or "-". It
// needs no flush or close, and a failed write also fails the command's commit.
func (s *session) create(path string, content fileio.Content) (*fileio.Output, error) {
	out, err := s.outputs.Create(path, content)
	if err != nil {
		return nil, err
	}
	s.created++
	if out.IsStdout() && isTerminal(os.Stdout) {
		s.stderr.Lock()
		defer s.stderr.Unlock()
		s.screenInUse = true
	}
	return out, nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// infof prints a line on standard error, unless -q is given.
func (s *session) infof(format string, args ...any) {
	if !s.quiet {
		s.println(fmt.Sprintf(format, args...))
	}
}

func (s *session) warn(message string) { s.println("genewren: warning: " + message) }

func (s *session) printError(err error) { s.println("genewren: " + err.Error()) }

func (s *session) println(line string) {
	s.stderr.Lock()
	defer s.stderr.Unlock()
	s.progress.Clear()
	fmt.Fprintln(os.Stderr, oneLine(line))
}
