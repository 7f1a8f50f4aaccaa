package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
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

// The shares of its score that a job loses for something that the person avoids.
const (
	avoidedNeeded    = 0.35
	avoidedMentioned = 0.05
)

// avoided is an industry or a tool that a person stays away from: skills of the vocabulary, or else words to look for.
type avoided struct {
	text          string
	words, skills []string
}

func newAvoided(entries []string) []avoided {
	var all []avoided
	for _, entry := range entries {
		if split := words.Split(entry); len(split) > 0 {
			all = append(all, avoided{text: entry, words: split, skills: skill.Resolve(entry)})
		}
	}
	return all
}

func (a *avoided) is(name string) bool {
	return slices.Contains(a.skills, name) || slices.ContainsFunc(skill.Implied(name), func(s string) bool { return slices.Contains(a.skills, s) })
}

// avoidPoints drops a job whose title or employer names what the person avoids, and lowers one whose text does.
func (m *Matcher) avoidPoints(j *job.Job, n *notes) float64 {
	heading := words.Split(j.Title + " " + j.Company)
	loss := 0.0
	for i := range m.avoided {
		a := &m.avoided[i]
		named := slices.ContainsFunc(j.Facts.Skills, func(s job.Skill) bool { return a.is(s.Name) })
		switch {
		case words.HasPhrase(heading, a.words) && (named || len(a.skills) == 0):
			n.drop(GateExclusions, "it is about %s, which you avoid", a.text)
		case n.text == nil:
		case named && a.isNeeded(n.text.Requirements):
			n.tradeoff("needs %s, which you avoid", a.text)
			loss = avoidedNeeded
		case named:
			n.tradeoff("mentions %s, which you avoid", a.text)
			loss = max(loss, avoidedMentioned)
		case len(a.skills) == 0 && words.HasPhrase(words.Split(n.text.Description), a.words):
			n.tradeoff("mentions %s, which you avoid", a.text)
			loss = avoidedNeeded
		}
	}
	return -n.total * loss
}

// isNeeded reports whether there is no way around it: a must offers no other choice, or it is an industry, where nobody has one.
func (a *avoided) isNeeded(requirements []job.Requirement) bool {
	if !slices.ContainsFunc(a.skills, hasRivals) {
		return true
	}
	for _, r := range requirements {
		for _, ask := range r.Asks {
			other := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !a.is(o.Name) })
			if r.Must && !ask.Wish && len(ask.Options) > 0 && !other {
				return true
			}
		}
	}
	return false
}
