// Package fileio opens inputs, and writes outputs that appear whole or not at
// all and never replace an input.
package fileio
