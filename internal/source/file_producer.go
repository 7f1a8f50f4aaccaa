package source

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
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
		f.warn(message.New("the rows were read as postings; %s reads them as applications", message.Do("import_applications")))
	}
}

// adapt applies what is known of the tool that wrote a row.
func (f *fileReader) adapt(r *row, record *job.Record) {
	site := strings.ToLower(r.values[siteField])
	switch url := r.from[urlField]; {
	case site != "" && url != nil && spreadsheet.Squeeze(url.Name) == "joburl":
		f.layout.Producer = producerJobSpy
		record.Source = site
		record.LocalID = false
		record.Description = unescapeMarkdown(record.Description)
		if site == "bayt" {
			record.ExternalID = "" // it is Python's hash(), which differs on every run
		}
		// Pay that JobSpy took from the description is read from there again. Off the dollar, LinkedIn's currency is one letter.
		currency := r.values[currencyField]
		if strings.EqualFold(r.values[salarySourceField], "description") {
			record.Pay = nil
			record.PayText = ""
		} else if len(currency) == 1 && currency != "$" {
			r.values[currencyField] = ""
			record.Pay, record.PayText = r.pay()
		}
	case f.layout.Producer == producerLinkedIn:
		// A source of its own keeps this bare row from replacing a full posting of the same link.
		record.Source = "linkedin:export"
		record.URL = strings.TrimSuffix(strings.Replace(record.URL, "http://", "https://", 1), "/")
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
		text = strings.TrimLeft(text[at:], `\`)
		if text == "" || !strings.Contains("!\"#$%&'()*+,-./:;<=>?@[]^_`{|}~", text[:1]) {
			b.WriteByte('\\')
		}
	}
}
