package typeset

import (
	"strings"
	"unicode"

	"github.com/signintech/gopdf"
)

// Ruler measures text in a design's fonts. It is not safe for concurrent use.
type Ruler struct {
	pdf *gopdf.GoPdf
	// missing is the first letter or digit that the fonts lack, or 0.
	missing rune
	widths  map[measured]float64
}

type measured struct {
	text string
	size float64
	bold bool
}

// NewRuler loads the fonts of a document's design, for its paper.
func NewRuler(d Document) (*Ruler, error) {
	r := &Ruler{pdf: new(gopdf.GoPdf), widths: map[measured]float64{}}
	r.pdf.Start(gopdf.Config{PageSize: gopdf.Rect{W: d.page().width, H: d.page().height}})
	for _, bold := range []bool{false, true} {
		err := r.pdf.AddTTFFontDataWithOption(d.fontName(bold), d.font(bold), gopdf.TtfOption{
			// A symbol that the fonts lack, such as a telephone before a number, becomes a space.
			OnGlyphNotFoundSubstitute: gopdf.DefaultOnGlyphNotFoundSubstitute,
			OnGlyphNotFound: func(lacked rune) {
				if r.missing == 0 && (unicode.IsLetter(lacked) || unicode.IsDigit(lacked)) {
					r.missing = lacked
				}
			},
		})
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (d Document) fontName(bold bool) string {
	name := strings.ReplaceAll(d.fontFamily(), " ", "")
	if bold {
		return name + "-Bold"
	}
	return name + "-Regular"
}

func (r *Ruler) width(d Document, text string, size float64, bold bool) float64 {
	key := measured{text, size, bold}
	if _, known := r.widths[key]; !known {
		// Both fail only for a font that was not loaded.
		_ = r.pdf.SetFont(d.fontName(bold), "", size)
		r.widths[key], _ = r.pdf.MeasureTextWidth(text)
	}
	return r.widths[key]
}

// Pages is the length of a document in the ruler's design: 1.25 fills one page and a quarter of the next.
func (r *Ruler) Pages(d Document) float64 {
	lines := r.layOut(d)
	if len(lines) == 0 {
		return 0
	}
	last := lines[len(lines)-1]
	p := d.page()
	return float64(last.page) + (last.top+last.style.leading-p.top)/(p.height-2*p.top)
}

// line is one line of a block, in its place.
type line struct {
	block  Block
	style  style
	pieces []piece
	width  float64
	// first marks the line that opens its block.
	first bool
	page  int
	top   float64
}

type piece struct {
	span
	width float64
}

// layOut breaks the blocks into lines and the lines into pages. A block that fits on a page is never split.
func (r *Ruler) layOut(d Document) []line {
	p := d.page()
	bottom := p.height - p.top
	var placed, group []line
	page := 0
	y := p.top
	for i, block := range d.Blocks {
		s := d.styleAt(i)
		group = append(group, r.wrap(d, block, s)...)
		if s.keepWithNext && i+1 < len(d.Blocks) {
			continue
		}
		needed := 0.0
		for _, l := range group {
			needed += l.height()
		}
		for n, l := range group {
			if y+l.height() > bottom || n == 0 && y+needed > bottom && needed < bottom-p.top {
				page++
				y = p.top
			}
			if l.first && y > p.top {
				y += l.style.above
			}
			l.page = page
			l.top = y
			placed = append(placed, l)
			y += l.style.leading
			if l.style.ruled {
				y += ruleGap
			}
		}
		group = nil
	}
	return placed
}

func (l line) height() float64 {
	if l.first {
		return l.style.above + l.style.leading
	}
	return l.style.leading
}

// wrap fills lines word by word. An item of the contacts is not broken at its spaces.
func (r *Ruler) wrap(d Document, block Block, s style) []line {
	const asideGap = 18
	room := d.page().textWidth() - s.indent
	if block.Aside != "" {
		room = max(room/2, room-r.width(d, block.Aside, s.size, false)-asideGap)
	}
	lines := []line{{block: block, style: s, first: true}}
	for _, part := range d.spans(block) {
		part.bold = part.bold || s.bold
		width := func(text string) float64 { return r.width(d, text, s.size, part.bold) }
		units := strings.SplitAfter(part.text, " ")
		if block.Kind == Contacts && width(part.text) <= room {
			units = []string{part.text}
		}
		for _, unit := range cutOverlong(units, room, width) {
			current := &lines[len(lines)-1]
			if unit != Separator && current.width > 0 && current.width+width(strings.TrimRight(unit, " ")) > room {
				current.dropSeparator()
				lines = append(lines, line{block: block, style: s})
				current = &lines[len(lines)-1]
			}
			part.text = unit
			current.add(piece{part, width(unit)})
		}
	}
	return lines
}

// add joins a word to the last piece if both are set alike, so that a line is one run of text for whoever extracts it.
func (l *line) add(word piece) {
	l.width += word.width
	if n := len(l.pieces); n > 0 {
		last := &l.pieces[n-1]
		if last.bold == word.bold && last.marked == word.marked && last.link == word.link && word.text != Separator {
			last.text += word.text
			last.width += word.width
			return
		}
	}
	l.pieces = append(l.pieces, word)
}

func (l *line) dropSeparator() {
	if last := l.pieces[len(l.pieces)-1]; last.text == Separator {
		l.width -= last.width
		l.pieces = l.pieces[:len(l.pieces)-1]
	}
}

// cutOverlong cuts each word that is wider than a line, such as a long link.
func cutOverlong(units []string, room float64, width func(string) float64) (cut []string) {
	for _, unit := range units {
		start := 0
		if width(unit) > room {
			used := 0.0
			for at, letter := range unit {
				used += width(string(letter))
				if used > room {
					cut = append(cut, unit[start:at])
					start = at
					used = width(string(letter))
				}
			}
		}
		if unit != "" {
			cut = append(cut, unit[start:])
		}
	}
	return cut
}
