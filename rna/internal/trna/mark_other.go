//go:build !amd64 || purego

package trna

var mark = markGo
