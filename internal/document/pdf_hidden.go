package document

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// tinyPoints is the size of type below which nobody reads it.
	tinyPoints = 3.5
	// faintest is the least difference, in any channel from 0 to 255, at which ink shows on its ground.
	faintest = 20
	// viewPixels is the longer side of the picture in which a page is inspected.
	viewPixels = 840
)

// visible keeps the words that a reader can see, and counts the passages of others. It looks at the drawn page,
// because colour alone does not tell white on white from a white heading on a dark band.
func (p pdfPage) visible(all []word) (kept []word, hidden int, err error) {
	if len(all) == 0 {
		return nil, 0, nil
	}
	if _, err := p.engine.FPDFPage_SetRotation(&requests.FPDFPage_SetRotation{Page: p.page}); err != nil {
		return nil, 0, err
	}
	bounds, err := p.engine.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: p.page})
	if err != nil {
		return nil, 0, err
	}
	drawn, err := p.engine.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.page, Width: viewPixels, Height: viewPixels})
	if err != nil {
		return nil, 0, err
	}
	defer drawn.Cleanup()
	picture, inColour := drawn.Result.RenderedImage.(*image.RGBA)
	if !inColour {
		return nil, 0, errors.New("the page was not drawn in colour")
	}
	edges := bounds.Rect
	v := pageView{picture: picture, page: box{float64(edges.Left), float64(edges.Right), float64(edges.Bottom), float64(edges.Top)}}
	v.painted = slices.DeleteFunc(slices.Clone(all), func(w word) bool { return w.unpainted })
	v.scan = len(v.painted)*10 < len(all)
	inPassage := false
	for _, w := range all {
		switch {
		case v.shows(w):
			kept = append(kept, w)
			inPassage = false
		case !inPassage && len(w.text) > 2 && strings.ContainsFunc(w.text, unicode.IsLetter):
			hidden++
			inPassage = true
		}
	}
	return kept, hidden, nil
}

// pageView is a page as it is drawn. On a scan, unpainted words transcribe the picture under them.
type pageView struct {
	picture *image.RGBA
	page    box
	painted []word
	scan    bool
}

func (v pageView) shows(w word) bool {
	scale := float64(v.picture.Rect.Dx()) / (v.page.right - v.page.left)
	area := image.Rect(int((w.left-v.page.left)*scale), int((v.page.top-w.top)*scale),
		int(math.Ceil((w.right-v.page.left)*scale)), int(math.Ceil((v.page.top-w.bottom)*scale))).Intersect(v.picture.Rect)
	if w.size < tinyPoints || area.Empty() || w.unpainted && slices.ContainsFunc(v.painted, w.overlaps) {
		return false
	}
	if !strings.ContainsFunc(w.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return true // a bullet may fill its whole box
	}
	ground, even := v.ground(area.Inset(-1).Intersect(v.picture.Rect))
	if w.unpainted && !even && !v.scan {
		return false // it lies on a picture
	}
	if !w.unpainted && contrast(color.RGBA{R: w.ink.R, G: w.ink.G, B: w.ink.B}, ground)*int(w.ink.A)/255 < faintest {
		return false
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if contrast(v.picture.RGBAAt(x, y), ground) >= faintest/2 {
				return true
			}
		}
	}
	// Nothing is drawn there, so the word is covered; but PDFium has only Latin fonts to stand in for missing ones.
	return !w.unpainted && strings.ContainsFunc(w.text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) })
}

func (w word) overlaps(o word) bool {
	return min(w.right, o.right)-max(w.left, o.left) > 1 && math.Abs(w.baseline-o.baseline) < 0.7*max(w.size, o.size)
}

// ground is the commonest colour on the edge of an area, and whether it makes up half of it.
func (v pageView) ground(area image.Rectangle) (commonest color.RGBA, even bool) {
	counts := map[color.RGBA]int{}
	count := func(x, y int) {
		c := v.picture.RGBAAt(x, y)
		// Pixels are premultiplied, and a transparent page is white paper.
		c = color.RGBA{R: c.R + (255 - c.A), G: c.G + (255 - c.A), B: c.B + (255 - c.A), A: 255}
		counts[c]++
		if counts[c] > counts[commonest] {
			commonest = c
		}
	}
	for x := area.Min.X; x < area.Max.X; x++ {
		count(x, area.Min.Y)
		count(x, area.Max.Y-1)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		count(area.Min.X, y)
		count(area.Max.X-1, y)
	}
	return commonest, counts[commonest] >= area.Dx()+area.Dy()
}

func contrast(a, b color.RGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}
