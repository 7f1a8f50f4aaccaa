package source

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// The tools whose exports need more than aliases.
const (
	producerJobSpy   = "jobspy"
	producerLinkedIn = "linkedin"
)

// recognise tells LinkedIn's exports by their header.
func (f *fileReader) recognise(header []string) {
	has := func(name string) bool {
		return slices.ContainsFunc(header, func(cell string) bool { return spreadsheet.Squeeze(cell) == name })
	}
	if has("joburl") && (has("saveddate") || has("applicationdate")) {
		f.layout.Producer = producerLinkedIn
	}
	if has("applicationdate") {
		f.layout.Warnings = append(f.layout.Warnings, "the rows were read as postings; `jobsift track import` reads them as applications")
	}
}

// adapt applies what is known of the tool that wrote a row.
func (f *fileReader) adapt(r *row, record *job.Record) {
	site := strings.ToLower(r.values[siteField])
	switch url := r.from[urlField]; {
	case site != "" && url != nil && spreadsheet.Squeeze(url.Name) == "joburl":
		f.layout.Producer = producerJobSpy
		record.Source, record.LocalID, record.Description = site, false, unescapeMarkdown(record.Description)
		if site == "bayt" {
			record.ExternalID = "" // it is Python's hash(), which differs on every run
		}
		// Pay that JobSpy took from the description is read from there again. Off the dollar, LinkedIn's currency is one letter.
		if currency := r.values[currencyField]; strings.EqualFold(r.values[salarySourceField], "description") {
			record.Pay, record.PayText = nil, ""
		} else if len(currency) == 1 && currency != "$" {
			r.values[currencyField] = ""
			record.Pay, record.PayText = r.pay()
		}
	case f.layout.Producer == producerLinkedIn:
		// A source of its own keeps this bare row from replacing a full posting of the same link.
		record.Source, record.URL = "linkedin:export", strings.TrimSuffix(strings.Replace(record.URL, "http://", "https://", 1), "/")
	}
}

// unescapeMarkdown turns C\+\+ into C++. Each time that JobSpy's CSV is saved, its backslashes double.
func unescapeMarkdown(text string) string {
	var b strings.Builder
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 {
			return b.String() + text
		}
		b.WriteString(text[:at])
		if text = strings.TrimLeft(text[at:], `\`); text == "" || !strings.Contains("!\"#$%&'()*+,-./:;<=>?@[]^_`{|}~", text[:1]) {
			b.WriteByte('\\')
		}
	}
}
