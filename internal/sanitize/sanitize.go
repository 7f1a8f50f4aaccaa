// Package sanitize makes untrusted text safe to store and show: it cleans, scans and redacts it, and holds the policy on links.
package sanitize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

const (
	// MaxText is the most bytes of a description or a resume that are kept.
	MaxText = 100_000
	// maxRaw is the most bytes that are read to get them: markup can be ten times its text.
	maxRaw = 20 * MaxText
	// maxRawLine is the same for a short field.
	maxRawLine = 20_000
)

// These marks stand where something was taken out.
const (
	Removed     = "[removed]"
	LinkRemoved = "[link removed]"
)

// Line cleans a short field, such as a title, into one line of at most limit bytes.
func Line(field, raw string, limit int) (string, []job.Finding) {
	if raw == "" {
		return "", nil
	}
	p := pass{field: field, short: true}
	text := strings.ReplaceAll(p.clean(words.Clip(raw, maxRawLine)), "\n", " ")
	return words.Clip(p.redact(text), limit), p.findings
}

// Text cleans text, Markdown or HTML into plain text: one line a paragraph, heading or list item, items opening with "- ".
// Links and hostile passages are replaced by marks. What is past MaxText is cut off, and reported.
func Text(field, raw string) (string, []job.Finding) {
	whole, findings := WholeText(field, raw)
	return words.Clip(whole, MaxText), findings
}

// WholeText is Text before the cut, for reading the facts that close a long text. The findings report the cut that is due.
// Of a text past all measure, the middle is left out.
func WholeText(field, raw string) (string, []job.Finding) {
	p := pass{field: field}
	tooLong := len(raw) > maxRaw
	if tooLong {
		raw = words.Clip(raw, maxRaw-MaxText) + "\n" + strings.ToValidUTF8(raw[len(raw)-MaxText:], "")
	}
	text := p.redact(p.clean(raw))
	if tooLong || len(text) > MaxText {
		p.note(job.FindingCut)
	}
	return text, p.findings
}

// Clean is Text without the scan, for text that jobsift itself reads and no model sees.
func Clean(raw string) string {
	var p pass
	return words.Clip(p.clean(words.Clip(raw, maxRaw)), MaxText)
}

// Hostile reports whether any finding is an attempt on the reader, as against a mere link, hidden markup or a cut.
func Hostile(findings []job.Finding) bool {
	return slices.ContainsFunc(findings, func(f job.Finding) bool {
		return f.Kind != job.FindingURL && f.Kind != job.FindingHiddenText && f.Kind != job.FindingCut
	})
}

// pass is the cleaning of one field.
type pass struct {
	field string
	// short marks a one-line field, where a leading dash or hash sign is no markup and brackets part sentences.
	short    bool
	findings []job.Finding
}

func (p *pass) note(kind job.FindingKind) {
	for i := range p.findings {
		if p.findings[i].Kind == kind {
			p.findings[i].Count++
			return
		}
	}
	p.findings = append(p.findings, job.Finding{Kind: kind, Field: p.field, Count: 1})
}

// clean undoes encodings before it drops characters, so that an entity cannot bring one back.
func (p *pass) clean(raw string) string {
	text := decodedOnce(raw)
	for range 2 {
		if !isHTML(text) && isEscapedHTML(text) {
			text = unescape(text)
		}
	}
	if isHTML(text) {
		text = p.flatten(text)
	}
	return p.lines(p.characters(unescape(text)))
}

func (p *pass) redact(text string) string { return p.dropLinks(p.dropHostile(text)) }

// inspect reports what a passage that no reader sees was meant to do.
func (p *pass) inspect(hidden string) {
	p.dropHostile(p.characters(words.Clip(hidden, MaxText)))
}
