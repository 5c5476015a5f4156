package cmd

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	main := func() { os.Exit(Execute()) }
	testscript.Main(m, map[string]func(){"genewren": main, "prodigal": main})
}

// TestScripts runs testdata/*.txtar. Beyond testscript's own words they have:
//
//	$EXAMPLES, $TESTDATA   the folders examples and cmd/testdata
//	status N PROGRAM ARGS  like exec, for a program that must exit with status N
//	[biopython]            whether /usr/bin/python3 has Biopython
func TestScripts(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", filepath.Join(here, "..", "examples"))
			env.Setenv("TESTDATA", filepath.Join(here, "testdata"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Condition: func(name string) (bool, error) {
			if name != "biopython" {
				return false, errors.New("unknown condition")
			}
			return exec.Command("/usr/bin/python3", "-c", "import Bio").Run() == nil, nil
		},
	})
}

func status(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: status N PROGRAM ARGS")
	}
	got := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("%s: exit status %d, want %s", strings.Join(args[1:], " "), got, args[0])
	}
}
