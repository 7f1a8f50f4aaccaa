package document

import (
	"image/color"
	"math"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/norm"
)

// maxPageCharacters is several times what the densest page of print holds.
const maxPageCharacters = 40_000

// box is a rectangle in points; y grows upwards.
type box struct{ left, right, bottom, top float64 }

func (b box) union(o box) box {
	return box{min(b.left, o.left), max(b.right, o.right), min(b.bottom, o.bottom), max(b.top, o.top)}
}

// word is a run of characters, with the place and the paint of its first one.
type word struct {
	box
	text           string
	baseline, size float64
	ink            color.NRGBA
	// unpainted text has no ink of its own, as in the OCR layer of a scan or over letters drawn as shapes. turned text is not horizontal.
	unpainted, turned bool
}

type pdfPage struct {
	engine pdfium.Pdfium
	page   requests.Page
}

// words gives the page's words in the order in which they are drawn.
func (p pdfPage) words() ([]word, error) {
	loaded, err := p.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.page})
	if err != nil {
		return nil, err
	}
	text := loaded.TextPage
	defer func() { _, _ = p.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text}) }()
	counted, err := p.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return nil, err
	}
	if counted.Count > maxPageCharacters {
		return nil, errTooLarge
	}
	var found []word
	open := false
	for i := range counted.Count {
		code, err := p.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})
		if err != nil {
			return nil, err
		}
		if code.Unicode == '\u00ad' {
			continue
		}
		letters := spell(rune(code.Unicode))
		if letters == "" {
			open = false
			continue
		}
		loose, err := p.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
		if err != nil {
			return nil, err
		}
		at := box{float64(loose.Rect.Left), float64(loose.Rect.Right), float64(loose.Rect.Bottom), float64(loose.Rect.Top)}
		if open && found[len(found)-1].continuesAt(at) {
			last := &found[len(found)-1]
			last.text += letters
			last.box = last.union(at)
			continue
		}
		w := word{box: at, text: letters}
		if err := p.describe(text, i, &w); err != nil {
			return nil, err
		}
		found = append(found, w)
		open = true
	}
	return found, nil
}

func (w *word) continuesAt(next box) bool {
	return w.turned || next.left < w.right+w.size && next.right > w.left-w.size && next.bottom < w.baseline+w.size/2 && next.top > w.baseline
}

// softHyphen marks a word that is broken at the end of a line.
const softHyphen = "\u00ad"

// spell gives a character's text; none for a space or an icon.
func spell(r rune) string {
	switch {
	case r == 2 || r == 0xfffe: // PDFium's marks for a hyphen at a line's end
		return softHyphen
	case r == 0xf0b7 || r == 0xf0a7: // Word's bullets, in the Symbol and Wingdings fonts
		return "•"
	case r >= 0xfb00 && r <= 0xfb06: // ligatures
		return norm.NFKC.String(string(r))
	case unicode.IsSpace(r) || !unicode.IsGraphic(r):
		return ""
	}
	return string(r)
}

func (p pdfPage) describe(text references.FPDF_TEXTPAGE, i int, w *word) error {
	origin, err := p.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: i})
	if err != nil {
		return err
	}
	font, err := p.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: i})
	if err != nil {
		return err
	}
	w.baseline = origin.Y
	w.size = math.Abs(font.FontSize)
	w.ink = color.NRGBA{A: 255}
	// A character that PDFium made up has no matrix, colour or object, and keeps the defaults.
	if got, err := p.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: i}); err == nil {
		m := got.Matrix
		w.size *= math.Hypot(float64(m.C), float64(m.D))
		w.turned = math.Abs(float64(m.B)) > math.Abs(float64(m.A))
	}
	// Bitmap fonts state no true size, so the box has a say.
	if height := w.top - w.bottom; w.size < height/3 {
		w.size = height
	}
	if fill, err := p.engine.FPDFText_GetFillColor(&requests.FPDFText_GetFillColor{TextPage: text, Index: i}); err == nil {
		w.ink = color.NRGBA{R: uint8(fill.R), G: uint8(fill.G), B: uint8(fill.B), A: uint8(fill.A)}
	}
	if object, err := p.engine.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: text, Index: i}); err == nil {
		mode, err := p.engine.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object.TextObject})
		w.unpainted = w.ink.A == 0 || err == nil && mode.TextRenderMode == enums.FPDF_TEXTRENDERMODE_INVISIBLE
	}
	return nil
}
