package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// exclusions are the titles and employers that a person rules out, as folded words.
type exclusions struct {
	titles, companies [][]string
}

func newExclusions(p job.Profile) exclusions {
	var e exclusions
	for _, title := range p.ExcludeTitles {
		e.titles = append(e.titles, words.Split(title))
	}
	for _, company := range p.ExcludeCompanies {
		e.companies = append(e.companies, words.Split(company))
	}
	return e
}

// exclude drops what the person has ruled out, applied to, or seen.
func (m *Matcher) exclude(j *job.Job, n *notes) {
	if grade, labelled := m.Label(j); labelled && grade == job.GradeNo {
		n.drop(GateExclusions, "you labelled it no")
	}
	if i := indexOfPhrase(j.Title, m.excluded.titles); i >= 0 {
		n.drop(GateExclusions, "you excluded titles with %q", m.profile.ExcludeTitles[i])
	}
	if i := indexOfPhrase(j.Company, m.excluded.companies); i >= 0 {
		n.drop(GateExclusions, "you excluded the employer %s", m.profile.ExcludeCompanies[i])
	}
	if m.setting.Keeps != nil && !m.setting.Keeps(j) {
		n.drop(GateFilters, "it is not known to match the filters")
	}
	switch applied := m.setting.Applied != nil && m.setting.Applied(j); {
	case applied && m.setting.HideApplications:
		n.drop(GateExclusions, "you have set it aside")
	case applied:
		n.drop(GateApplied, "you have applied to it")
	}
	if m.setting.Shown[j.N] {
		n.drop(GateShown, "it was shown to you before, and has not changed")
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
