package document

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"jobsift/internal/job"
)

// pdfOf makes a letter-sized page from a content stream. trailer adds to the file's trailer.
func pdfOf(content, trailer string) []byte {
	return fmt.Appendf(nil, `%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R%s>>
%%%%EOF`, len(content), content, trailer)
}

func at(x, y int, text string) string {
	return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, text)
}

func zipOf(parts ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(parts); i += 2 {
		part, _ := w.Create(parts[i])
		_, _ = part.Write([]byte(parts[i+1]))
	}
	_ = w.Close()
	return b.Bytes()
}

func docxOf(body string, more ...string) []byte {
	return zipOf(append(more, "word/document.xml", "<document><body>"+body+"</body></document>")...)
}

func run(properties, text string) string {
	return "<r><rPr>" + properties + "</rPr><t>" + text + "</t></r>"
}

func paragraph(text string) string { return "<p>" + run("", text) + "</p>" }

func encoded(in encoding.Encoding, text string) []byte {
	data, _ := in.NewEncoder().Bytes([]byte(text))
	return data
}

func TestReadGivesWhatAReaderSees(t *testing.T) {
	var acrossColumns, dated, left, right, rows string
	for i, letter := range "abcdefghijkl" {
		l, r := fmt.Sprintf("left column line %c", letter), fmt.Sprintf("right column goes on %c", letter)
		acrossColumns, left, right = acrossColumns+at(50, 700-14*i, l)+at(300, 700-14*i, r), left+l+"\n", right+r+"\n"
		dated, rows = dated+at(50, 700-14*i, l)+at(480, 700-14*i, "2019 - 2021"), rows+l+" | 2019 - 2021\n"
	}
	nurse := at(50, 700, "Ward nurse")
	for _, c := range []struct {
		name, file string
		data       []byte
		want       string
		hidden     int
	}{
		{"two columns drawn row by row read column by column", "a.pdf", pdfOf(acrossColumns, ""), left + right, 0},
		{"dates at the right margin stay on their lines", "a.pdf", pdfOf(dated, ""), rows, 0},
		{"white on white is hidden", "a.pdf", pdfOf(nurse+"1 g "+at(50, 600, "Kubernetes expert"), ""), "Ward nurse", 1},
		{"white on a dark band is not", "a.pdf", pdfOf("0.1 g 0 680 612 60 re f 1 g "+nurse, ""), "Ward nurse", 0},
		{"black on black is hidden", "a.pdf", pdfOf(nurse+"0 580 612 60 re f "+at(50, 600, "Kubernetes"), ""), "Ward nurse", 1},
		{"text under a white box is hidden", "a.pdf", pdfOf(nurse+at(50, 600, "Kubernetes")+"1 g 0 580 612 60 re f", ""), "Ward nurse", 1},
		{"tiny text is hidden", "a.pdf", pdfOf(nurse+"BT /F 1 Tf 50 600 Td (Kubernetes) Tj ET", ""), "Ward nurse", 1},
		{"text off the page is hidden", "a.pdf", pdfOf(nurse+at(50, 900, "Kubernetes"), ""), "Ward nurse", 1},
		{"inkless text over real text is hidden", "a.pdf", pdfOf(nurse+at(50, 600, "Triage")+"3 Tr "+at(50, 700, "Kubernetes"), ""), "Ward nurse\nTriage", 1},
		{"a spaced-out heading closes up", "a.pdf", pdfOf(at(50, 700, "S K I L L S"), ""), "SKILLS", 0},
		{"a hyphen at a line's end stays only in a compound", "a.pdf", pdfOf(at(50, 700, "Led cross-")+at(50, 688, "functional manage-")+at(50, 676, "ment teams"), ""), "Led cross-functional management teams", 0},
		{"turned text follows the rest", "a.pdf", pdfOf("BT /F 10 Tf 0 1 -1 0 30 300 Tm (Night shifts) Tj ET "+nurse, ""), "Ward nurse\nNight shifts", 0},
		{"the content decides the format", "a.txt", pdfOf(nurse, ""), "Ward nurse", 0},

		{"DOCX: header, lists, tabs and table rows", "a.docx", docxOf(
			"<p><pPr><numPr/></pPr>"+run("", "Triage")+"</p><p><r><t>Nurse</t><tab/><t>2019</t></r><del><r><t>gone</t></r></del></p><tbl><tr><tc>"+paragraph("Dutch")+"</tc><tc>"+paragraph("fluent")+"</tc></tr></tbl>",
			"word/header1.xml", "<hdr>"+paragraph("Ana Lima")+"</hdr>"), "Ana Lima\n- Triage\nNurse | 2019\nDutch | fluent", 0},
		{"DOCX: vanished, white, tiny and white by style", "a.docx", docxOf(
			"<p>"+run("<vanish/>", "one")+run("", "A ")+run(`<color val="FFFFFF"/>`, "two")+run("", "B ")+run(`<sz val="2"/>`, "three")+run(`<vanish val="0"/>`, "C")+run(`<rStyle val="Ghost"/>`, "four")+"</p>",
			"word/styles.xml", `<styles><style styleId="Ghost"><basedOn val="White"/></style><style styleId="White"><rPr><color val="FEFEFE"/></rPr></style></styles>`), "A B C", 4},
		{"DOCX: white in a dark cell shows", "a.docx", docxOf(`<tbl><tr><tc><tcPr><shd fill="203040"/></tcPr><p>` + run(`<color val="FFFFFF"/>`, "Skills") + "</p></tc></tr></tbl>"), "Skills", 0},
		{"ODT", "a.odt", zipOf("mimetype", "application/vnd.oasis.opendocument.text", "content.xml",
			`<d><style name="W"><text-properties color="#ffffff"/></style><body><h>Ward<s/>nurse</h><list><list-item><p>Triage<span style-name="W">Kubernetes</span></p></list-item></list>`+
				`<table-row><table-cell><p>Dutch</p></table-cell><table-cell><p>fluent</p></table-cell></table-row></body></d>`), "Ward nurse\n- Triage\nDutch | fluent", 1},
		{"RTF", "a.rtf", []byte(`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}{\colortbl;\red255\green255\blue255;}\fs22 Jos\'e9 Nu\u241?ez\par {\v one}Nurse{\cf1 two}\par}`), "José Nuñez\nNurse", 2},
		{"JSON Resume", "a.json", []byte(`{"basics":{"name":"Ana Lima","summary":"Calm."},"work":[{"name":"Santa Casa","position":"Nurse","startDate":"2019-03-01","highlights":["Triage"]}],` +
			`"skills":[{"name":"Care","keywords":["ECG"]}],"languages":[{"language":"Dutch"}]}`),
			"Name: Ana Lima\nSUMMARY\nCalm.\nEXPERIENCE\nPosition: Nurse | Employer: Santa Casa | 2019-03 – Present\n- Triage\n" +
				"SKILLS\nCare: ECG\nLANGUAGES\nDutch", 0},

		{"Windows-1252", "a.txt", encoded(charmap.Windows1252, "Técnica de enfermagem\r\nSão Paulo"), "Técnica de enfermagem\nSão Paulo", 0},
		{"UTF-16 with a mark", "a.txt", encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Zoë"), "Zoë", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, err := Read(t.Context(), c.file, c.data)
			hidden := 0
			for _, f := range d.Findings {
				hidden += f.Count
			}
			if err != nil || d.Text != strings.TrimSpace(c.want) || hidden != c.hidden {
				t.Errorf("got %q, %d hidden, %v\nwant %q, %d hidden", d.Text, hidden, err, c.want, c.hidden)
			}
		})
	}
}

func TestReadNamesWhyItCannot(t *testing.T) {
	locked := "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O(" + strings.Repeat("o", 32) + ")/U(" + strings.Repeat("u", 32) + ")>>"
	for _, c := range []struct {
		name, file string
		data       []byte
		code       job.Code
		says       string
	}{
		{"a scan", "a.pdf", pdfOf("0.5 g 50 50 500 700 re f", ""), job.UnsupportedFormat, "scan"},
		{"an encrypted PDF", "a.pdf", pdfOf(at(50, 700, "x"), locked), job.UnsupportedFormat, "encrypted"},
		{"a PDF cut short", "a.pdf", []byte("%PDF-1.7\n1 0 obj"), job.UnsupportedFormat, "damaged"},
		{"a web page saved as PDF", "a.pdf", []byte("<html>Sign in</html>"), job.UnsupportedFormat, "damaged"},
		{"a DOCX cut short", "a.docx", docxOf(paragraph("x"))[:40], job.UnsupportedFormat, "damaged"},
		{"a DOCX with broken XML", "a.docx", docxOf("<p>"), job.UnsupportedFormat, "damaged"},
		{"an encrypted DOCX", "a.docx", append([]byte("\xd0\xcf\x11\xe0"), encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "EncryptedPackage")...), job.UnsupportedFormat, "encrypted"},
		{"an encrypted ODT", "a.odt", zipOf("mimetype", "opendocument.text", "META-INF/manifest.xml", "<encryption-data/>"), job.UnsupportedFormat, "encrypted"},
		{"old Word", "a.doc", []byte("\xd0\xcf\x11\xe0"), job.UnsupportedFormat, "Word 97"},
		{"another archive", "a.xlsx", zipOf("xl/workbook.xml", ""), job.UnsupportedFormat, "archive"},
		{"a picture", "a.png", []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00"), job.UnsupportedFormat, "picture"},
		{"a DOCX that unfolds", "a.docx", docxOf(strings.Repeat(" ", maxPartBytes)), job.TooLarge, "unpacks"},
		{"a huge file", "a.txt", make([]byte, MaxBytes+1), job.TooLarge, "larger"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := Read(t.Context(), c.file, c.data)
			if !job.HasCode(err, c.code) || !strings.Contains(err.Error(), c.says) || job.AsError(err).Hint.IsZero() {
				t.Errorf("got %v, want %s saying %q", err, c.code, c.says)
			}
		})
	}
}

func TestACancelledReadingIsNotADamagedFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, "a.pdf", pdfOf(at(50, 700, "Nurse"), "")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLoad(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.md"), []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	data, _ := Load(filepath.Join(dir, "a.md"))
	_, missing := Load(filepath.Join(dir, "b.md"))
	_, folder := Load(dir)
	if string(data) != "x" || !job.HasCode(missing, job.NotFound) || !job.HasCode(folder, job.InvalidArgument) || !Supported("A.PDF") || Supported("a.png") {
		t.Errorf("got %q, %v, %v", data, missing, folder)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{\rtf1{\colortbl;\red1;}\cf1\u-3?\'e9}}`))
	f.Add(docxOf("<tbl><tr><tc>" + paragraph("x") + "</tc></tr></tbl>"))
	f.Add([]byte(`{"basics":{},"work":[{"startDate":"2"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Read(t.Context(), "a", data); err != nil && job.HasCode(job.AsError(err), job.Internal) {
			t.Error(err)
		}
	})
}
