//go:build (!amd64 && !arm64) || purego

package trna

var mark = markGo
