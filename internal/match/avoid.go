package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// The shares of its score that a job loses for something that the person avoids.
const (
	avoidedNeeded    = 0.35
	avoidedMentioned = 0.05
)

// avoided is an industry or a tool that a person stays away from: skills of the vocabulary, or else words to look for.
type avoided struct {
	text          string
	words, skills []string
	// inPassing marks one that was read from the person's own words. That may be a misreading, so it drops no job.
	inPassing bool
}

func newAvoided(p job.Profile, code language.Code) []avoided {
	var all []avoided
	for i, entry := range slices.Concat(p.Avoid, unwantedIn(p.Summary, code)) {
		if split := words.Split(entry); len(split) > 0 {
			all = append(all, avoided{text: entry, words: split, skills: skill.Resolve(entry), inPassing: i >= len(p.Avoid)})
		}
	}
	return all
}

// unwantedIn gives the few words after each "I do not want to work in".
func unwantedIn(text string, code language.Code) []string {
	const mostWords = 3
	var unwanted []string
	for _, s := range evidenceWords.In(code).Scan(text, nil) {
		for h := range s.All("unwanted") {
			if end := clauseEnd(&s, h.To, nil); end > h.To && end-h.To <= mostWords {
				unwanted = append(unwanted, s.Text(h.To, end))
			}
		}
	}
	return unwanted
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
		inHeading := words.HasPhrase(heading, a.words) && (named || len(a.skills) == 0)
		switch {
		case inHeading && a.inPassing:
			n.tradeoff("it is about %s, which you avoid", a.text)
			loss = avoidedNeeded
		case inHeading:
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
