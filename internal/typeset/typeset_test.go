package typeset

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"jobsift/internal/document"
	"jobsift/internal/job"
)

const awkward = `R&D <b>in</b> C# at "Ünï_code" (50% *more*)`

func sample(design Design) Document {
	return Document{Design: design, Title: awkward, Blocks: []Block{
		{Kind: Name, Text: "Łucja Nguyễn"},
		{Kind: Contacts, Text: "lucja@example.com" + Separator + "example.com/a?b=1&c=2"},
		{Kind: Heading, Text: "Experience"},
		{Kind: Entry, Text: "Νοσηλεύτρια", Aside: "2019 – 2024"},
		{Kind: Bullet, Text: "Медсестра відділення"},
		{Kind: Line, Label: "Tools:", Text: awkward},
	}}
}

func TestEveryFormatReadsBackAsItsText(t *testing.T) {
	t.Parallel()
	for name, write := range map[string]func(Document) ([]byte, error){"a.pdf": PDF, "a.docx": DOCX} {
		for _, design := range Designs {
			data, err := write(sample(design))
			if err != nil {
				t.Fatal(err)
			}
			read, err := document.Read(t.Context(), name, data)
			for _, want := range []string{"Łucja Nguyễn", "Νοσηλεύτρια", "Медсестра відділення", "2019 – 2024", "R&D"} {
				if !strings.Contains(read.Text, want) {
					t.Errorf("%s, %s: %q is not in %q (%v)", name, design, want, read.Text, err)
				}
			}
		}
	}
}

func TestEveryPartOfADOCXIsWellFormed(t *testing.T) {
	data, _ := DOCX(sample(Modern))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.File[:len(docxFiles)] {
		part, err := file.Open()
		for decoder := xml.NewDecoder(part); err == nil; {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) {
			t.Errorf("%s: %v", file.Name, err)
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"C# and a_b@example.com, $5 & 10%": "C# and a_b@example.com, $5 & 10%",
		"[x](https://a.example) <img>":     `\[x](https://a.example) \<img>`,
		"# 1 in *sales*":                   `\# 1 in \*sales\*`,
		"2019. A year":                     `2019\. A year`,
	} {
		if got := string(Markdown(Document{Blocks: []Block{{Kind: Line, Text: text}}})); got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAScriptThatTheFontsLackIsRefusedOnlyForPDF(t *testing.T) {
	d := Document{Blocks: []Block{{Kind: Name, Text: "山田"}}}
	if _, err := PDF(d); !job.HasCode(err, job.UnsupportedFormat) {
		t.Errorf("PDF: %v", err)
	}
	if _, err := DOCX(d); err != nil {
		t.Errorf("DOCX: %v", err)
	}
}

func TestLinesStayOnThePageAndHeadingsWithTheirText(t *testing.T) {
	var d Document
	for n := range 40 {
		d.Blocks = append(d.Blocks, Block{Kind: Heading, Text: "Heading"}, Block{Kind: Entry, Text: "Role", Aside: "2020"},
			Block{Kind: Bullet, Text: strings.Repeat("word ", 3*n) + strings.Repeat("w", 4*n+1)})
	}
	ruler, err := NewRuler(d)
	if err != nil {
		t.Fatal(err)
	}
	p := d.page()
	lines := ruler.layOut(d)
	for i, l := range lines {
		const trailingSpace = 3
		if l.width+l.style.indent > p.textWidth()+trailingSpace || l.top+l.style.leading > p.height-p.top+2*ruleGap {
			t.Errorf("line %d leaves the page: %+v", i, l)
		}
		if i > 0 && l.page > lines[i-1].page && l.block.Kind != Heading {
			t.Errorf("page %d opens with a block of kind %d", l.page, l.block.Kind)
		}
	}
}
