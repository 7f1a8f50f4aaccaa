package typeset

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/hex"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"text/template"
)

// docxParts holds one template for each XML file of a DOCX, under the file's name.
//
//go:embed docx.xml
var docxParts embed.FS

var docxTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"xml": func(text string) string {
			var escaped strings.Builder
			_ = xml.EscapeText(&escaped, []byte(text)) // a builder cannot fail
			return escaped.String()
		},
		"twips":  func(points float64) int { return int(math.Round(points * 20)) },
		"halves": func(points float64) int { return int(math.Round(points * 2)) },
	}).ParseFS(docxParts, "docx.xml"))
})

var docxFiles = []string{
	"[Content_Types].xml", "_rels/.rels", "docProps/core.xml", "word/document.xml", "word/_rels/document.xml.rels",
	"word/styles.xml", "word/numbering.xml", "word/settings.xml", "word/fontTable.xml", "word/_rels/fontTable.xml.rels",
}

// styleNames are Word's own where it has one, so that its outline and hiring systems find the headings.
var styleNames = [...]string{
	Name: "Title", Tagline: "Subtitle", Contacts: "Contacts", Heading: "heading 1", Entry: "Entry", Subline: "Subline",
	Line: "Body Text", Paragraph: "Paragraph", Bullet: "List Bullet", Subject: "Subject",
}

// fontKey is the key with which ECMA-376 has an embedded font's first 32 bytes scrambled.
const fontKey = "6A0B51F7-2C4E-4D19-8B3A-5E7D90C1F248"

// docxView is what the templates are filled from.
type docxView struct {
	Title, Author, Language, Font, FontKey string
	Rule, Grey, Highlight                  string
	Width, Height, Side, Top, TextWidth    float64
	Indent                                 float64
	Styles                                 []docxStyle
	Paragraphs                             []docxParagraph
	Links                                  []string
}

type docxStyle struct {
	ID, Name, Colour                       string
	Size, Leading, Above                   float64
	Bold, Centred, Ruled, Bulleted, Tabbed bool
}

type docxParagraph struct {
	Style, Aside string
	// Above is set where it differs from the style's.
	Above        float64
	KeepWithNext bool
	Runs         []docxRun
}

type docxRun struct {
	Text         string
	Bold, Marked bool
	// Link is the id of a relationship, or "".
	Link string
}

func (c colour) hex() string { return fmt.Sprintf("%02X%02X%02X", c.r, c.g, c.b) }

func styleID(kind Kind) string {
	id := strings.ReplaceAll(styleNames[kind], " ", "")
	return strings.ToUpper(id[:1]) + id[1:]
}

// DOCX sets the document with real styles and bullets, and embeds its fonts whole, so that it can be edited.
func DOCX(d Document) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	view := d.docxView()
	for _, name := range docxFiles {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write([]byte(xml.Header))
		}
		if err == nil {
			err = docxTemplates().ExecuteTemplate(file, name, view)
		}
		if err != nil {
			return nil, err
		}
	}
	for i, bold := range []bool{false, true} {
		file, err := archive.Create(fmt.Sprintf("word/fonts/font%d.odttf", i+1))
		if err == nil {
			_, err = file.Write(scrambled(d.font(bold)))
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func scrambled(font []byte) []byte {
	key, _ := hex.DecodeString(strings.ReplaceAll(fontKey, "-", "")) // it is a constant
	slices.Reverse(key)
	for i := range 32 {
		font[i] ^= key[i%len(key)]
	}
	return font
}

func (d Document) docxView() docxView {
	p := d.page()
	view := docxView{
		Title: d.Title, Author: d.Author, Language: d.Language, Font: d.fontFamily(), FontKey: fontKey,
		Rule: d.ruleColour().hex(), Grey: grey.hex(), Highlight: yellow.hex(), Indent: bulletIndent,
		Width: p.width, Height: p.height, Side: p.side, Top: p.top, TextWidth: p.textWidth(),
	}
	for kind := Name; kind <= Subject; kind++ {
		s := d.style(kind)
		view.Styles = append(view.Styles, docxStyle{
			ID: styleID(kind), Name: styleNames[kind], Colour: s.colour.hex(), Size: s.size, Leading: s.leading, Above: s.above,
			Bold: s.bold, Centred: s.centred, Ruled: s.ruled, Bulleted: kind == Bullet, Tabbed: kind == Entry,
		})
	}
	for i, b := range d.Blocks {
		s := d.styleAt(i)
		paragraph := docxParagraph{Style: styleID(b.Kind), Aside: b.Aside, KeepWithNext: s.keepWithNext}
		if s.above != d.style(b.Kind).above {
			paragraph.Above = s.above
		}
		for _, part := range d.spans(b) {
			run := docxRun{Text: part.text, Bold: part.bold, Marked: part.marked}
			if part.link != "" {
				view.Links = append(view.Links, part.link)
				run.Link = fmt.Sprint("link", len(view.Links)-1)
			}
			paragraph.Runs = append(paragraph.Runs, run)
		}
		view.Paragraphs = append(view.Paragraphs, paragraph)
	}
	return view
}
