package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/words"
)

// unproven is what a required language or licence costs when the profile is silent on the subject.
const unproven = -4.0

// holdings are the languages and licences that a person has, and what they rule out.
type holdings struct {
	languages, licences   []string
	notTitles, notOfFirms [][]string
}

func newHoldings(p job.Profile) holdings {
	var h holdings
	for _, language := range p.Languages {
		h.languages = append(h.languages, normalize.Language(language))
	}
	// Nobody seeks work as a registered nurse without being one, so titles and skills count as credentials.
	for _, text := range slices.Concat(p.Credentials, p.Skills) {
		h.licences = append(h.licences, normalize.Licences(text)...)
	}
	for _, title := range p.TargetTitles {
		h.licences = append(h.licences, normalize.LicencesOfTitle(title)...)
	}
	h.licences = append(h.licences, p.Credentials...)
	for _, title := range p.ExcludeTitles {
		h.notTitles = append(h.notTitles, words.Split(title))
	}
	for _, company := range p.ExcludeCompanies {
		h.notOfFirms = append(h.notOfFirms, words.Split(company))
	}
	return h
}

// holds reports whether one of a requirement's alternatives is among those held.
func holds(held []string, requirement string, covers func(held, needed string) bool) bool {
	for choice := range strings.SplitSeq(requirement, job.Or) {
		if slices.ContainsFunc(held, func(h string) bool { return strings.EqualFold(h, choice) || covers(h, choice) }) {
			return true
		}
	}
	return false
}

// requirementPoints gates on a language or licence only when the profile lists some, and so can be said to lack one.
func (m *Matcher) requirementPoints(j *job.Job, s *sheet) float64 {
	points := 0.0
	for _, language := range j.Facts.Languages {
		switch {
		case holds(m.held.languages, language, strings.EqualFold):
		case len(m.profile.Languages) > 0:
			s.drop(GateRequirements, "requires %s, which your languages lack", language)
		case language != "English":
			s.tradeoff("requires %s", language)
		}
	}
	for _, licence := range j.Facts.Licences {
		switch {
		case holds(m.held.licences, licence, normalize.Covers):
			s.reason("you hold the %s that it requires", licence)
		case len(m.profile.Credentials) > 0 && !normalize.Everyday(licence):
			s.drop(GateRequirements, "requires %s, which your credentials lack", licence)
		default:
			s.tradeoff("requires %s", licence)
			if len(m.profile.Skills) > 0 && !normalize.Everyday(licence) {
				points = unproven
			}
		}
	}
	if s.explains() && len(j.Facts.Shifts) > 0 {
		s.tradeoff("shifts: %s", strings.Join(j.Facts.Shifts, ", "))
	}
	return points
}

// exclude applies what the person has ruled out by name.
func (m *Matcher) exclude(j *job.Job, s *sheet) {
	if grade, marked := m.taste.grades[j.N]; marked && grade == job.GradeNo {
		s.drop(GateExclusions, "you labelled it no")
	}
	if i := indexOfPhrase(j.Title, m.held.notTitles); i >= 0 {
		s.drop(GateExclusions, "the title holds %q, from your exclude_titles", m.profile.ExcludeTitles[i])
	}
	if i := indexOfPhrase(j.Company, m.held.notOfFirms); i >= 0 {
		s.drop(GateExclusions, "%s is in your exclude_companies", m.profile.ExcludeCompanies[i])
	}
}

func indexOfPhrase(text string, phrases [][]string) int {
	if len(phrases) == 0 {
		return -1
	}
	all := words.Split(text)
	// Boards write "Open AI" as openai, so spacing alone makes no other name.
	return slices.IndexFunc(phrases, func(phrase []string) bool {
		return words.HasPhrase(all, phrase) || len(phrase) > 0 && strings.Join(all, "") == strings.Join(phrase, "")
	})
}
