package report

import (
	"bufio"
	"fmt"
	"image/color"
	"io"
	"unicode"

	"genewren/internal/decimal"
)

// WriteSVG draws the plot as SVG.
func (p *Plot) WriteSVG(w io.Writer) error {
	f := p.layOut()
	c := svgCanvas{bufio.NewWriter(w)}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif">`+"\n", p.Width, f.height)
	c.fill(white, rectangle(0, 0, float64(f.Width), float64(f.height))...)
	f.draw(c)
	c.WriteString("</svg>\n")
	return c.Flush()
}

type svgCanvas struct{ *bufio.Writer }

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (s svgCanvas) fill(c color.NRGBA, outline ...point) {
	fmt.Fprintf(s, `<polygon fill="%s"`, hex(c))
	s.finishShape(outline)
}

func (s svgCanvas) stroke(c color.NRGBA, width float64, line ...point) {
	fmt.Fprintf(s, `<polyline fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"`, hex(c), width)
	s.finishShape(line)
}

func (s svgCanvas) finishShape(points []point) {
	separator := ` points="`
	for _, p := range points {
		text := decimal.Append(append(s.AvailableBuffer(), separator...), p.x, 1)
		s.Write(decimal.Append(append(text, ','), p.y, 1))
		separator = " "
	}
	s.WriteString("\"/>\n")
}

func (s svgCanvas) text(c color.NRGBA, size float64, baseline point, a anchor, text string) {
	anchorName := [...]string{"start", "middle", "end"}[int(2*a)]
	fmt.Fprintf(s, `<text x="%.1f" y="%.1f" fill="%s" font-size="%g" text-anchor="%s">`, baseline.x, baseline.y, hex(c), size, anchorName)
	// Not by encoding/xml, whose tables every command would build at start-up.
	for _, letter := range text {
		switch {
		case letter == '<' || letter == '>' || letter == '&':
			fmt.Fprintf(s, "&#%d;", letter)
		case unicode.IsGraphic(letter):
			s.WriteRune(letter)
		default: // XML has no way to write most control characters
			s.WriteRune(unicode.ReplacementChar)
		}
	}
	s.WriteString("</text>\n")
}
