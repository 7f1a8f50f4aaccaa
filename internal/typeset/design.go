package typeset

import (
	"embed"
	"slices"
	"strings"
)

// The fonts are Adobe's Source Sans 3 and Source Serif 4, unchanged, under the SIL Open Font License.
// They cover Latin, Greek and Cyrillic.
//
//go:embed fonts/*.ttf
var fonts embed.FS

// Design is a look.
type Design string

// The designs. An empty one is Modern.
const (
	// Modern has a sans-serif face, the name at the left, and one dark blue.
	Modern Design = "modern"
	// Classic has a serif face, the name in the middle, and no colour.
	Classic Design = "classic"
)

// Designs lists every Design.
var Designs = []Design{Modern, Classic}

// Paper is a size of page.
type Paper string

// The sizes. An empty one is A4.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// Papers lists every Paper.
var Papers = []Paper{A4, Letter}

// PaperOf gives the size that is used in a country, by its ISO 3166 code.
func PaperOf(country string) Paper {
	if slices.Contains(strings.Fields("US CA MX PR PH CL CO VE CR DO GT SV NI PA BZ"), country) {
		return Letter
	}
	return A4
}

// All lengths are in points.
const bulletIndent = 12

// page is the size of the paper and of its margins.
type page struct{ width, height, side, top float64 }

func (p page) textWidth() float64 { return p.width - 2*p.side }

func (d Document) page() page {
	p := page{width: 595.3, height: 841.9, side: 54, top: 48}
	if d.Paper == Letter {
		p.width = 612
		p.height = 792
	}
	switch {
	case d.Draft:
		p.side = 68
		p.top = 60
	case d.Compact:
		p.side = 48
		p.top = 40
	}
	return p
}

func (d Document) fontFamily() string {
	if d.Design == Classic {
		return "Source Serif 4"
	}
	return "Source Sans 3"
}

func (d Document) font(bold bool) []byte {
	weight := "Regular"
	if bold {
		weight = "Bold"
	}
	data, _ := fonts.ReadFile("fonts/" + strings.ReplaceAll(d.fontFamily(), " ", "") + "-" + weight + ".ttf") // it is embedded
	return data
}

type colour struct{ r, g, b uint8 }

var (
	black     = colour{0x1a, 0x1a, 0x1a}
	grey      = colour{0x55, 0x55, 0x55}
	lightGrey = colour{0xb8, 0xbe, 0xc6}
	navy      = colour{0x1f, 0x3d, 0x66}
	yellow    = colour{0xff, 0xf0, 0xa8}
)

// style is how one kind of block is set. PDF and DOCX both follow it, so that their pages break alike.
type style struct {
	size, leading, above, indent float64
	colour                       colour
	bold, centred                bool
	// ruled has a line under it, and keepWithNext never ends a page.
	ruled, keepWithNext bool
}

// ruleGap is the room between a heading and its line.
const ruleGap = 2

func (d Document) style(kind Kind) style {
	size := 10.5
	room := 1.0
	accent := navy
	if d.Design == Classic {
		size = 10
		accent = black
	}
	switch {
	case d.Draft:
		size += 0.5
	case d.Compact:
		size -= 0.5
		room = 0.75
	}
	s := style{size: size, colour: black}
	centred := d.Design == Classic
	switch kind {
	case Name:
		s = style{size: 22, colour: accent, bold: true, centred: centred}
	case Tagline:
		s = style{size: size + 2, colour: black, centred: centred}
	case Contacts:
		s = style{size: size - 0.5, above: 2, colour: grey, centred: centred}
	case Heading:
		s = style{size: size + 1, above: 13, colour: accent, bold: true, ruled: true, keepWithNext: true}
	case Entry:
		s = style{size: size, above: 7, colour: black, bold: true, keepWithNext: true}
	case Subline:
		s.colour = grey
	case Line:
		s.above = 2.5
	case Paragraph:
		s.above = 12
	case Bullet:
		s.above = 2
		s.indent = bulletIndent
	case Subject:
		s = style{size: size + 1, above: 20, colour: accent, bold: true, keepWithNext: true}
	}
	s.above *= room
	s.leading = s.size * 1.3
	return s
}

// styleAt is the style of a block in its place: what follows a heading is always equally near its line,
// and a role's heading stays with its first bullet.
func (d Document) styleAt(i int) style {
	s := d.style(d.Blocks[i].Kind)
	if i > 0 && d.Blocks[i-1].Kind == Heading {
		s.above = 4
	}
	last := i+1 == len(d.Blocks)
	if d.Blocks[i].Kind == Entry || d.Blocks[i].Kind == Subline {
		s.keepWithNext = !last && d.Blocks[i+1].Kind != Entry && d.Blocks[i+1].Kind != Heading
	}
	return s
}

func (d Document) ruleColour() colour {
	if d.Design == Classic {
		return grey
	}
	return lightGrey
}
