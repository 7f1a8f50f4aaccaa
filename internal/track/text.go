package track

import (
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

const (
	// maxLine is the most bytes of a title, a company, a name or a place.
	maxLine = 1000
	// MaxNote is the most bytes of a typed note.
	MaxNote = 20_000
	// MaxDocument is the most bytes of a document.
	MaxDocument = 10 << 20
)

// Name cleans a title or a company as ingest does, since it may come from a posting.
func Name(field, raw string) string {
	text, _ := sanitize.Line(field, raw, maxLine)
	return text
}

// Link gives the safe link in a cell, if it has one.
func Link(cell string) string { return sanitize.Link(spreadsheet.Link(cell)) }

// TypedLink reads a link that a person typed, with or without its scheme. An empty text gives an empty link.
func TypedLink(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", nil
	}
	link := sanitize.Link(text)
	if link == "" && !strings.Contains(text, ":") {
		link = sanitize.Link("https://" + text)
	}
	if link == "" {
		return "", job.Errorf(job.InvalidArgument, "%q is not a public web address", words.Clip(text, 60)).
			WithHint("Give one such as https://example.com/jobs/1, or put it in a note.")
	}
	return link, nil
}

// cleanNote keeps a note's line breaks.
func cleanNote(text string) string { return strings.TrimSpace(sanitize.Printable(text)) }

// TypedNote cleans a note, and refuses one that is too long.
func TypedNote(text string) (string, error) {
	note := cleanNote(text)
	if len(note) > MaxNote {
		return "", job.Errorf(job.TooLarge, "the note is longer than %s characters", job.Amount(MaxNote)).
			WithHint("Split it into several notes, or keep it as a document.")
	}
	return note, nil
}

// cleanLines makes each text one line, and refuses one that is too long.
func cleanLines(texts ...*string) error {
	for _, text := range texts {
		*text = strings.Join(strings.Fields(sanitize.Printable(*text)), " ")
		if len(*text) > maxLine {
			return job.Errorf(job.TooLarge, "%q is longer than %s characters", words.Clip(*text, 40), job.Amount(maxLine)).
				WithHint("Shorten it, and put the rest in a note.")
		}
	}
	return nil
}
