package typeset

import (
	"cmp"

	"github.com/signintech/gopdf"

	"jobsift/internal/job"
)

// PDF sets the document as real text, with the letters that it uses embedded.
func PDF(d Document) ([]byte, error) {
	r, err := NewRuler(d)
	if err != nil {
		return nil, err
	}
	lines := r.layOut(d)
	if r.missing != 0 {
		return nil, job.Errorf(job.UnsupportedFormat, "the PDF's fonts have Latin, Greek and Cyrillic letters, but not %q", r.missing).
			WithHint("Write a .docx file instead, and save it as PDF from your word processor.")
	}
	r.pdf.SetInfo(gopdf.PdfInfo{Title: d.Title, Author: d.Author})
	r.pdf.AddPage()
	for i, l := range lines {
		if i > 0 && l.page > lines[i-1].page {
			r.pdf.AddPage()
		}
		if err := r.draw(d, l); err != nil {
			return nil, err
		}
	}
	return r.pdf.GetBytesPdfReturnErr()
}

func (r *Ruler) draw(d Document, l line) (err error) {
	// baselineShare is how far down its line the text stands.
	const baselineShare = 0.77
	p := d.page()
	s := l.style
	write := func(x float64, text string, bold bool, ink colour) {
		r.pdf.SetTextColor(ink.r, ink.g, ink.b)
		r.pdf.SetXY(x, l.top+baselineShare*s.leading)
		err = cmp.Or(err, r.pdf.SetFont(d.fontName(bold), "", s.size), r.pdf.Text(text))
	}
	x := p.side + s.indent
	if s.centred {
		x = (p.width - l.width) / 2
	}
	if l.first && l.block.Kind == Bullet {
		write(p.side+1, "• ", false, grey)
	}
	for _, part := range l.pieces {
		if part.marked {
			r.pdf.SetFillColor(yellow.r, yellow.g, yellow.b)
			r.pdf.RectFromUpperLeftWithStyle(x, l.top, part.width, s.leading, "F")
		}
		if part.link != "" {
			r.pdf.AddExternalLink(part.link, x, l.top, part.width, s.leading)
		}
		write(x, part.text, part.bold, s.colour)
		x += part.width
	}
	if l.first && l.block.Aside != "" {
		write(p.width-p.side-r.width(d, l.block.Aside, s.size, false), l.block.Aside, false, grey)
	}
	if s.ruled {
		ink := d.ruleColour()
		y := l.top + s.leading + ruleGap/2
		r.pdf.SetStrokeColor(ink.r, ink.g, ink.b)
		r.pdf.SetLineWidth(0.5)
		r.pdf.Line(p.side, y, p.width-p.side, y)
	}
	return err
}
