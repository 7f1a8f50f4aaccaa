package match

import (
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
)

// Person is what someone can show: their career where the profile has one, and what the profile itself says.
// It is safe for concurrent use.
type Person struct {
	lines []personLine
}

type personLine struct {
	text   string
	source Source
	skills []string
}

// NewPerson prepares a person for any number of jobs. For a resume alone, pass job.Profile{Career: &career}.
func NewPerson(profile job.Profile, _ time.Time) *Person {
	p := &Person{}
	if c := profile.Career; c != nil {
		for i, role := range c.Roles {
			for n, bullet := range role.Bullets {
				line := personLine{text: bullet, source: Source{job.PartExperience, i, n}}
				for _, mention := range skill.Find(bullet) {
					line.skills = append(line.skills, mention.Name)
				}
				p.lines = append(p.lines, line)
			}
		}
	}
	for _, entry := range profile.Skills {
		p.lines = append(p.lines, personLine{text: entry, skills: skill.Resolve(entry)})
	}
	return p
}

// Fit holds requirements against the person.
func (p *Person) Fit(requirements []job.Requirement) Fit {
	fit := Fit{Verdict: job.VerdictStretch}
	for _, r := range requirements {
		row := Row{Text: r.Text, Must: r.Must, Core: r.Core(), Kind: r.Kind(), Status: NotShown}
		for _, line := range p.lines {
			if slices.ContainsFunc(r.Names(), func(name string) bool { return slices.Contains(line.skills, name) }) {
				row.Status = Met
				row.Credit = 1
				row.Evidence = append(row.Evidence, line.text)
				row.Sources = append(row.Sources, line.source)
			}
		}
		fit.Score += row.Credit / float64(len(requirements))
		fit.Requirements = append(fit.Requirements, row)
	}
	return fit
}
