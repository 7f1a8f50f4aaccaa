package resume

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

const (
	maxTitles  = 5
	maxSkills  = 60
	maxSummary = 600
)

// Profile is the search that the resume suggests. It holds no name and no contact, because profiles are sent to models.
func (r *Resume) Profile(now time.Time) job.Profile {
	p := job.Profile{TargetTitles: r.recentTitles(now), Skills: r.profileSkills(), Seniority: Level(r.Roles, now), Summary: r.summary()}
	if spans := Paid(r.Roles); len(spans) > 0 {
		p.YearsExperience = new(Years(spans, now))
	}
	if r.Place != "" {
		p.Locations = []string{r.Place}
	}
	p.Credentials = held(r.Licences())
	// A list of languages gates jobs, so it must not lack the one that goes without saying.
	if spoken := r.Languages(); len(spoken) > 0 {
		p.Languages = held(spoken)
		if own := r.WrittenIn(); own != "" && !slices.Contains(p.Languages, own) {
			p.Languages = append(p.Languages, own)
		}
	}
	return p
}

func held(all []Claim) []string {
	var names []string
	for _, claim := range all {
		if claim.Strength > Denied {
			names = append(names, claim.Name)
		}
	}
	return names
}

// Level is the seniority that the latest paid role states, else the one that the years reach; "" when neither is known.
func Level(roles []Role, now time.Time) job.Level {
	at := slices.IndexFunc(roles, func(role Role) bool { return !role.Unpaid })
	if at < 0 {
		return ""
	}
	switch stated, spans := normalize.TitleLevel(roles[at].Title), Paid(roles); {
	case stated == job.Intern && roles[at].To < MonthOf(now):
		return job.Junior
	case stated != "" || len(spans) == 0:
		return stated
	default:
		return job.LevelOfYears(Years(spans, now))
	}
}

// recentTitles gives the headline, the two latest titles, and earlier ones of the last ten years in the same line of work.
func (r *Resume) recentTitles(now time.Time) []string {
	const near = 0.3
	var titles []string
	add := func(title string) {
		if title != "" && len(titles) < maxTitles && !slices.ContainsFunc(titles, func(has string) bool { return words.Key(has) == words.Key(title) }) {
			titles = append(titles, title)
		}
	}
	add(knownTitle(r.Headline))
	roles := slices.DeleteFunc(slices.Clone(r.Roles), func(role Role) bool { return role.Title == "" })
	if paid := slices.DeleteFunc(slices.Clone(roles), func(role Role) bool { return role.Unpaid }); len(paid) > 0 {
		roles = paid
	}
	for i, role := range roles {
		age := min(roles[0].To, MonthOf(now)) - role.To
		if i == 0 || i == 1 && age < 36 ||
			age < 120 && occupation.NewTarget(titles, nil, nil).Similarity(role.Title, occupation.Classify(role.Title, "", nil)) >= near {
			add(role.Title)
		}
	}
	return titles
}

// profileSkills gives the listed skills and then those found in the text. When they are too many, the known ones stay.
func (r *Resume) profileSkills() []string {
	skills := slices.Clone(r.Listed)
	covered := map[string]bool{}
	for i := len(skills) - 1; i >= 0; i-- {
		resolved := skill.Resolve(skills[i])
		if len(resolved) == 0 && len(skills) > maxSkills {
			skills = slices.Delete(skills, i, i+1)
		}
		for _, name := range resolved {
			covered[name] = true
		}
	}
	for _, claim := range r.Skills() {
		if claim.Strength > Denied && !covered[claim.Name] && !skill.Soft(claim.Name) && r.Lines[claim.Line].Section != Education {
			skills = append(skills, claim.Name)
		}
	}
	return skills[:min(len(skills), maxSkills)]
}

func (r *Resume) summary() string {
	var sentences []string
	for i, line := range r.Lines {
		if line.Section == Summary || line.Section == Top && i < 3 && len(line.Words) > proseWords && !hasYear(line.Text) {
			sentences = append(sentences, line.Text)
		}
	}
	return words.Clip(strings.Join(sentences, " "), maxSummary)
}
