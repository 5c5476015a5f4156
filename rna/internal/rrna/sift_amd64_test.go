//go:build !purego

package rrna

import "testing"

func TestSiftWithoutAVX512(t *testing.T) {
	defer func(wide bool) { useWide = wide }(useWide)
	useWide = false
	TestSiftEqualsSpelledWords(t)
}
