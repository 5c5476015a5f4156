package report

import (
	"image/color"
	"sort"
	"strings"
	"unicode"
)

// point is a place on a plot, in CSS pixels from the top left.
type point struct{ x, y float64 }

// anchor is the part of a text that lies at its point, as a share of its width.
type anchor float64

const (
	alignLeft   anchor = 0
	alignCentre anchor = 0.5
	alignRight  anchor = 1
)

// canvas is the little that a plot needs of an image format.
type canvas interface {
	fill(c color.NRGBA, outline ...point)
	stroke(c color.NRGBA, width float64, line ...point)
	text(c color.NRGBA, size float64, baseline point, a anchor, text string)
}

func rectangle(left, top, right, bottom float64) []point {
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

func diamond(centre point, radius float64) []point {
	x, y := centre.x, centre.y
	return []point{{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}
}

// textWidth is a generous guess, since an SVG viewer chooses the font.
func textWidth(text string, size float64) float64 {
	width := 0.0
	for _, letter := range text {
		switch {
		case strings.ContainsRune(" .,·()-fijlrt", letter):
			width += 0.34
		case unicode.IsUpper(letter) || letter == 'm' || letter == 'w' || letter == '…':
			width += 0.8
		default:
			width += 0.57
		}
	}
	return width * size
}

// shorten cuts text to fit a width, or returns "" if too little would be left to read.
func shorten(text string, size, width float64) string {
	const fewestLetters = 6
	if textWidth(text, size) <= width {
		return text
	}
	letters := []rune(text)
	kept := sort.Search(len(letters), func(i int) bool { return textWidth(string(letters[:i+1])+"…", size) > width })
	if kept < fewestLetters {
		return ""
	}
	return strings.TrimSpace(string(letters[:kept])) + "…"
}
