package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
)

func (p *Person) addCareer(c *job.Career) {
	for i, role := range c.Roles {
		if role.Kind != job.RoleBreak {
			p.addRole(i, role)
		}
	}
	p.addEntry(evidenceLine{text: c.Headline, role: noRole, worth: proofSummary, source: Source{Bullet: TitleLine}})
	for _, s := range evidenceWords.In(p.code).Scan(c.Summary, nil) {
		p.addProse(evidenceLine{text: s.Text(0, len(s.Tokens)), role: noRole, worth: proofSummary, source: Source{Part: job.PartSummary}})
	}
	for i, project := range c.Projects {
		p.addSection(job.PartProjects, i, proofProject, project.Name, project.Bullets)
	}
	for i, group := range c.Skills {
		for n, entry := range group.Items {
			if !evidenceWords.In(p.code).Has("unlearnt", group.Label) {
				p.addEntry(evidenceLine{text: entry, role: noRole, worth: proofListed, listed: true, source: Source{job.PartSkills, i, n}})
			}
		}
	}
	for i, licence := range c.Licences {
		if !licence.NotHeld {
			p.addSection(job.PartLicences, i, proofListed, licence.Text, nil)
		}
	}
	for i, education := range c.Education {
		p.addSection(job.PartEducation, i, proofStudied, education.Title, education.Bullets)
	}
	for i, section := range c.Other {
		if !evidenceWords.In(p.code).Has("pastime", section.Heading) {
			p.addSection(job.PartOther, i, proofOther, "", section.Lines)
		}
	}
}

func (p *Person) addRole(index int, role job.Role) {
	line := evidenceLine{role: index, worth: p.recency(role), source: Source{job.PartExperience, index, TitleLine}}
	for _, heading := range []string{role.Title, role.Detail} {
		line.text = heading
		p.addEntry(line)
	}
	// An employer's name can show a domain, as "Bayside Hospital" does, but never a tool.
	line.text = role.Employer
	line.worth = min(line.worth, proofOther)
	line.statement = readStatement(p.code, line.text, nil)
	p.add(line)
	line.worth = p.recency(role)
	for n, bullet := range role.Bullets {
		line.text = bullet
		line.source.Bullet = n
		p.addProse(line)
	}
}

func (p *Person) recency(role job.Role) float64 {
	_, last := role.Dates.Months(p.now)
	if last == 0 {
		return proofSummary
	}
	ago := float64(job.MonthNumber(p.now)-last) / 12
	return 1 - (1-proofOldRole)*min(1, max(0, ago-recentYears)/(oldYears-recentYears))
}

func (p *Person) addSection(part job.Part, index int, worth float64, title string, lines []string) {
	line := evidenceLine{text: title, role: noRole, worth: worth, source: Source{part, index, TitleLine}}
	p.addProse(line)
	for n, text := range lines {
		line.text = text
		line.source.Bullet = n
		p.addProse(line)
	}
}

// addProfile adds what the profile says. Beside a resume, that is only the skills that the person added: the titles are wishes.
func (p *Person) addProfile() {
	line := evidenceLine{role: noRole, worth: 1, listed: true}
	for _, entry := range p.profile.Skills {
		names := skill.Resolve(entry)
		fromResume := len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !p.mentioned[name] && p.skills[name] == nil })
		if !p.hasResume() || !fromResume && !slices.ContainsFunc(p.lines, func(l evidenceLine) bool { return l.text == entry }) {
			line.text = entry
			p.addEntry(line)
		}
	}
	if p.hasResume() {
		return
	}
	line = evidenceLine{role: noRole, worth: proofSummary}
	for _, entry := range slices.Concat(p.profile.TargetTitles, p.profile.Credentials) {
		line.text = entry
		p.addEntry(line)
	}
	line.source.Part = job.PartSummary
	for _, s := range evidenceWords.In(p.code).Scan(p.profile.Summary, nil) {
		line.text = s.Text(0, len(s.Tokens))
		p.addProse(line)
	}
}

func (p *Person) addProse(line evidenceLine) {
	line.statement = readStatement(p.code, line.text, skill.FindIn(line.text, p.code))
	p.add(line)
}

// addEntry adds a title or an entry of a list, where "Go" can only be the language.
func (p *Person) addEntry(line evidenceLine) {
	mentions := skill.FindIn(line.text, p.code)
	for _, name := range skill.Resolve(line.text) {
		if !slices.ContainsFunc(mentions, func(m skill.Mention) bool { return m.Name == name }) {
			mentions = append(mentions, skill.Mention{Name: name, End: len(line.text)})
		}
	}
	line.statement = readStatement(p.code, line.text, mentions)
	p.add(line)
}

func (p *Person) add(line evidenceLine) {
	if line.text == "" {
		return
	}
	index := len(p.lines)
	for _, name := range line.mentioned {
		p.mentioned[name] = true
	}
	for _, name := range line.denied {
		p.denials[name] = index
	}
	for _, name := range line.skills {
		p.skills[name] = append(p.skills[name], proof{index, line.worth})
		for _, broader := range skill.Implied(name) {
			p.skills[broader] = append(p.skills[broader], proof{index, proofImplied * line.worth})
			line.ideas = append(line.ideas, termsOfSkill(broader)...)
		}
		line.ideas = append(line.ideas, termsOfSkill(name)...)
	}
	p.lines = append(p.lines, line)
}
