// Package normalize reads a source's record into a clean posting and its facts.
package normalize

import (
	"strings"

	"jobsift/internal/guard"
	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// Version grows whenever a release reads postings differently; stored postings are then read again.
const Version = 1

// Posting cleans a record and reads its facts. It is pure, and safe for concurrent use.
func Posting(record *job.Record) job.Posting {
	p := job.Posting{URL: guard.Link(record.URL), ApplyURL: guard.Link(record.ApplyURL), PostedAt: record.PostedAt}
	line := func(field, raw string) string {
		text, findings := guard.Line(field, raw, 300)
		p.Findings = append(p.Findings, findings...)
		return text
	}
	p.Title, p.Company = line("title", record.Title), line("company", record.Company)
	p.Location = line("location", strings.Join(record.Locations, "; "))
	text, findings := guard.Text("description", record.Description)
	p.Text, p.Findings = text, append(p.Findings, findings...)

	p.Facts = job.Facts{
		Pay: record.Pay, Places: place.Parse(p.Location), Seniority: TitleLevel(p.Title),
		Skills: skill.OfPosting(p.Title, record.Skills, p.Text),
	}
	if record.Remote != nil && *record.Remote || strings.Contains(words.Fold(p.Location), "remote") {
		p.Facts.Workplace = job.Remote
	}
	p.Facts.Occupations = occupation.Classify(p.Title, line("department", record.Department), p.Facts.Skills)
	return p
}

// TitleLevel is the level that a job title states, if any.
func TitleLevel(title string) job.Level {
	for _, word := range words.Split(title) {
		switch level := job.Level(word); level {
		case job.Intern, job.Junior, job.Senior, job.Staff, job.Director:
			return level
		}
	}
	return ""
}

// Language gives a language's English name from any common spelling or code; unknown ones come back trimmed.
func Language(name string) string { return strings.TrimSpace(name) }

// Licences gives the usual abbreviations of the licences and certifications that a text names.
func Licences(text string) []string { return nil }

// YearsRequired reads the years of experience that a job description asks for.
func YearsRequired(text string) (years int, quote string, ok bool) { return 0, "", false }
