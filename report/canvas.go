package report

import "image/color"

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
	return 0.6 * size * float64(len([]rune(text)))
}
