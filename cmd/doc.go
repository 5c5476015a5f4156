// Package cmd is the command line: one file a command, with flags in, packages
// wired together and messages out. A command's RunE reads through the session,
// writes to outputs from session.create, and returns an error; the root commits
// or discards the outputs and turns the error into one line and an exit status.
package cmd
