// Package guard makes untrusted text safe to store and show: it cleans, scans and redacts it, and holds the policy on links.
package guard

import (
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// MaxText is the most bytes of a description or a resume that are kept.
const MaxText = 100_000

// Line cleans a short field, such as a title, into one line of at most limit bytes.
func Line(field, raw string, limit int) (string, []job.Finding) {
	text, findings := Text(field, raw)
	return words.Clip(strings.Join(strings.Fields(text), " "), limit), findings
}

// Text cleans text, Markdown or HTML into plain text: one line a paragraph, heading or list item, items opening with "- ".
func Text(field, raw string) (string, []job.Finding) {
	var b strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(raw)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			var lines []string
			for line := range strings.Lines(Printable(b.String())) {
				if line = strings.Join(strings.Fields(line), " "); line != "" {
					lines = append(lines, line)
				}
			}
			return words.Clip(strings.ReplaceAll(strings.Join(lines, "\n"), "\n-\n", "\n- "), MaxText), nil
		case html.TextToken:
			b.Write(tokens.Text())
		default:
			switch name, _ := tokens.TagName(); string(name) {
			case "li":
				b.WriteString("\n- ")
			case "p", "br", "div", "h1", "h2", "h3", "h4":
				b.WriteByte('\n')
			}
		}
	}
}

// Printable drops the characters that could steer a terminal or hide text. Line breaks and tabs stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) {
			return -1
		}
		return r
	}, text)
}

// Link gives a listing's link if it is safe to show, else "".
func Link(raw string) string {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Scheme != "https" || u.User != nil {
		return ""
	}
	return strings.TrimSpace(raw)
}
