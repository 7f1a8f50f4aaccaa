// Package normalize reads a source's record into a clean posting and its facts.
//
// The phrases that state each fact are in internal/language, in each language's facts folder;
// the code here only weighs what they find.
package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/requirement"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

// Version grows whenever a release reads postings differently; stored postings are then read again.
const Version = 2

// The most bytes that are kept of a short field, and of the words that a fact came from.
const (
	longestLine  = 300
	longestQuote = 160
)

// reading is a posting on its way from a record.
type reading struct {
	job.Posting
	record      *job.Record
	outline     document.Outline
	title, body text
	// employment is the board's word for the contract, which may also tell a level or a talent pool.
	employment string
}

// Posting cleans a record and reads its facts. It is pure, and safe for concurrent use.
func Posting(record *job.Record) job.Posting {
	r := reading{record: record}
	r.URL = sanitize.Link(record.URL)
	r.ApplyURL = sanitize.Link(record.ApplyURL)
	r.PostedAt = record.PostedAt
	r.Title = r.line("title", record.Title)
	r.Company = r.line("company", record.Company)
	description, findings := sanitize.WholeText("description", record.Description)
	r.Text = words.Clip(description, sanitize.MaxText)
	r.found(findings)
	r.outline = document.ReadPosting(description)
	r.Language = string(r.outline.Language)
	r.readFacts()
	r.Requirements = requirement.FromOutline(r.Title, r.outline)
	r.Facts.Skills = skill.OfOutline(r.Title, record.Skills, r.outline)
	r.Facts.Occupations = occupation.OfPosting(r.Title, r.line("department", record.Department), r.Facts.Skills, r.outline)
	return r.Posting
}

// readFacts reads places after the workplace, pay after places, and the level after the years: each needs the one before.
func (r *reading) readFacts() {
	memory := memories.Get().(*language.Memory)
	defer memories.Put(memory)
	r.title = scanFor(facts, r.titleLanguage(), r.Title)
	r.body = scanOutline(r.outline, memory)
	r.employment = r.line("employment_type", r.record.EmploymentType)
	sites := r.readLocations()
	r.readWorkplace(sites)
	r.readPlaces(sites)
	r.readPay()
	r.readHintedCountry()
	r.readTerritory()
	r.readYears()
	r.readSeniority()
	r.readEmployment()
	r.readSponsorship()
	r.readLanguages()
	r.readLicences()
	r.readShifts()
	r.readTalentPool()
}

// titleLanguage is the description's, unless that is English: "Werkstudent (m/w/d)" often heads an English text.
func (r *reading) titleLanguage() language.Code {
	if r.outline.Language == language.English {
		return language.Any
	}
	return r.outline.Language
}

// line cleans one of the record's short fields. No raw text reaches a Posting but through it or sanitize.Text.
func (r *reading) line(field, raw string) string {
	if raw == "" {
		return ""
	}
	clean, findings := sanitize.Line(field, raw, longestLine)
	r.found(findings)
	return clean
}

// found keeps one finding for each kind and field.
func (r *reading) found(findings []job.Finding) {
	for _, f := range findings {
		if at := slices.IndexFunc(r.Findings, func(o job.Finding) bool { return o.Kind == f.Kind && o.Field == f.Field }); at >= 0 {
			r.Findings[at].Count += f.Count
		} else {
			r.Findings = append(r.Findings, f)
		}
	}
}

// claim is one source's word on a fact. Of several, the one of the highest rank stands; of equals, the first.
type claim struct {
	value  string
	origin job.Origin
	quote  string
	rank   int
}

// cite records the evidence for a fact.
func (r *reading) cite(fact string, c claim) {
	quote := words.Clip(c.quote, 2*longestQuote)
	r.Evidence = append(r.Evidence, job.Evidence{Fact: fact, Value: c.value, Origin: c.origin, Quote: quote})
}

// overrule records the losing side of a conflict.
func (r *reading) overrule(fact string, c claim) {
	r.cite(fact, c)
	r.Evidence[len(r.Evidence)-1].Overruled = true
}

// settle gives the value of the claim that stands. It cites that claim, and the best one for each other value
// that is declared or ranks at least notable.
func (r *reading) settle(fact string, claims []claim, notable int) string {
	if len(claims) == 0 {
		return ""
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return b.rank - a.rank })
	r.cite(fact, claims[0])
	cited := []string{claims[0].value}
	for _, c := range claims[1:] {
		if !slices.Contains(cited, c.value) && (c.origin == job.Declared || c.rank >= notable) {
			r.overrule(fact, c)
			cited = append(cited, c.value)
		}
	}
	return claims[0].value
}

// spaced parts the words of a board's constant, such as FullTime.
func spaced(constant string) string {
	var b strings.Builder
	for i := range len(constant) {
		if c := constant[i]; i > 0 && 'A' <= c && c <= 'Z' && 'a' <= constant[i-1] && constant[i-1] <= 'z' {
			b.WriteByte(' ')
		}
		b.WriteByte(constant[i])
	}
	return b.String()
}
