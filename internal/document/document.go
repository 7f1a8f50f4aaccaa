// Package document takes the visible text out of a file: PDF, DOCX, ODT, RTF, HTML, Markdown, LaTeX, text, or a
// resume that comes as data.
package document

import (
	"bytes"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// MaxBytes is the largest file that is read.
const MaxBytes = 25 << 20

// The formats of a Document.
const (
	PDF      = "pdf"
	DOCX     = "docx"
	ODT      = "odt"
	RTF      = "rtf"
	HTML     = "html"
	Markdown = "markdown"
	LaTeX    = "latex"
	Text     = "text"

	JSONResume     = "json_resume"
	ReactiveResume = "reactive_resume"
	RenderCV       = "rendercv"
	Europass       = "europass"
	LinkedInExport = "linkedin_export"
)

// Apart stands between texts that share a line but not a sentence: table cells, or a title and its far-right date.
const Apart = " | "

// columnGap is how a text file sets the cells of a line apart.
var columnGap = regexp.MustCompile(`([\pL\d)\]])(?: *\t| {3})[ \t]*(\S)`)

// field is the name under which findings in a document are reported.
const field = "document"

// Document is what a reader of the file would see.
type Document struct {
	// Text has been sanitised: it is safe to store and show.
	Text   string
	Format string
	// Pages is 0 for a format that has none.
	Pages int
	// Links are the web addresses at the top of the document, and those of profile pages anywhere. Text holds none.
	Links    []string
	Findings []job.Finding
}

// extract is a format's raw result. hidden counts the passages that were left out because no reader can see them.
type extract struct {
	text          string
	pages, hidden int
}

var formats = map[string]string{
	".pdf": PDF, ".docx": DOCX, ".odt": ODT, ".rtf": RTF, ".html": HTML, ".htm": HTML,
	".md": Markdown, ".markdown": Markdown, ".txt": Text, ".text": Text, ".json": Text,
	".tex": Text, ".xml": Text, ".yaml": Text, ".yml": Text,
}

// Supported reports whether a file's name promises a format that Read knows.
func Supported(name string) bool { return formats[strings.ToLower(path.Ext(name))] != "" }

// Read extracts a file's text. The content decides the format; the name settles only what the content leaves open.
// It is safe for concurrent use.
func Read(ctx context.Context, name string, data []byte) (Document, error) {
	if len(data) > MaxBytes {
		return Document{}, job.Errorf(job.TooLarge, "%s is larger than %d MB", name, MaxBytes>>20).WithHint("Export it again without its pictures.")
	}
	format, found, err := readAny(ctx, name, data)
	if err != nil {
		return Document{}, err
	}
	d := Document{Format: format, Pages: found.pages, Links: ownLinks(format, found.text)}
	d.Text, d.Findings = sanitize.Text(field, found.text)
	if slices.ContainsFunc(d.Findings, func(f job.Finding) bool { return f.Kind == job.FindingCut }) {
		return Document{}, tooMuchText(name)
	}
	if found.hidden > 0 {
		at := slices.IndexFunc(d.Findings, func(f job.Finding) bool { return f.Kind == job.FindingHiddenText })
		if at < 0 {
			at = len(d.Findings)
			d.Findings = append(d.Findings, job.Finding{Kind: job.FindingHiddenText, Field: field})
		}
		d.Findings[at].Count += found.hidden
	}
	if (format == PDF || format == DOCX || format == ODT) && !strings.ContainsFunc(d.Text, unicode.IsLetter) {
		return Document{}, job.Errorf(job.UnsupportedFormat, "%s has no visible text: it is a scan, a picture or blank", name).
			WithHint("Export it from the program that made it, or run OCR on it first (for example with ocrmypdf).")
	}
	return d, nil
}

func readAny(ctx context.Context, name string, data []byte) (format string, found extract, err error) {
	format = formats[strings.ToLower(path.Ext(name))]
	switch {
	case bytes.HasPrefix(data, []byte("%PDF-")) || format == PDF && bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")):
		found, err = readPDF(ctx, name, data)
		return PDF, found, err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readOffice(name, data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		// Word keeps both its old format and any password-protected file in this container.
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")) {
			return "", found, encrypted(name)
		}
		return "", found, unsupported(name, "is in the format of Word 97-2003 or another old Office program")
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		return RTF, readRTF(data), nil
	case format == PDF || format == DOCX || format == ODT:
		return "", found, damaged(name, "it does not begin as a "+strings.ToUpper(format)+" file does")
	}
	text, ok := Decode(data)
	if !ok {
		return "", found, unsupported(name, "is a picture or another kind of file that holds no text")
	}
	typed, _ := Typed(data)
	if structured, plain := readStructured(typed); structured != "" {
		return structured, extract{text: plain}, nil
	}
	if isLaTeX(text) {
		plain, whole := latexText(text)
		if !whole {
			return "", found, unsupported(name, "takes part of its text from other LaTeX files")
		}
		return LaTeX, extract{text: plain}, nil
	}
	if format != Markdown && format != HTML {
		return Text, extract{text: columnGap.ReplaceAllString(text, "$1"+Apart+"$2")}, nil
	}
	return format, extract{text: text}, nil
}

func unsupported(name, what string) error {
	return job.Errorf(job.UnsupportedFormat, "%s %s", name, what).WithHint("Save it as PDF, DOCX, ODT or text.")
}

func damaged(name, how string) error {
	return job.Errorf(job.UnsupportedFormat, "%s is damaged: %s", name, how).WithHint("Download or export it again.")
}

func encrypted(name string) error {
	return job.Errorf(job.UnsupportedFormat, "%s is encrypted with a password", name).WithHint("Open it, and save a copy without the password.")
}

func tooMuchText(name string) error {
	return job.Errorf(job.TooLarge, "%s holds more than %d KB of text", name, sanitize.MaxText/1000).
		WithHint("Save only the pages that matter as a new file.")
}
