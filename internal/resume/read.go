package resume

import (
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
)

// Read takes a resume's plain text apart.
func Read(text string) job.Career {
	r := Parse(text)
	c := job.Career{Identity: job.Identity{Name: r.Name, Place: r.Place, Address: r.Place}, Headline: r.Headline, Summary: r.summary()}
	for _, contact := range r.Contacts {
		if strings.Contains(contact, "@") {
			c.Identity.Emails = append(c.Identity.Emails, contact)
		} else {
			c.Identity.Phones = append(c.Identity.Phones, contact)
		}
	}
	starts := map[int]bool{}
	for _, role := range r.Roles {
		starts[role.Line] = true
	}
	for _, role := range r.Roles {
		read := job.Role{Title: role.Title, Kind: job.RoleMain}
		if role.Unpaid {
			read.Kind = job.RoleVolunteer
		}
		if role.From > 0 {
			read.Dates = job.Dates{Start: role.From.String(), End: min(role.To, MonthOf(time.Now())).String(), Current: role.To == Now}
		}
		if found := occupation.Classify(role.Title, "", nil); len(found) > 0 {
			read.Occupation = found[0].Name
		}
		for i := role.Line + 1; i < len(r.Lines) && !starts[i] && r.Lines[i].Section == r.Lines[role.Line].Section; i++ {
			if r.Lines[i].Bullet || isSentence(r.Lines[i]) {
				read.Bullets = append(read.Bullets, r.Lines[i].Text)
			}
		}
		c.Roles = append(c.Roles, read)
	}
	for _, line := range r.Lines {
		switch line.Section {
		case Education:
			read := job.Education{Title: line.Text}
			if level := DegreeIn(line.Words); level > 0 {
				read.Degree = job.Degrees[level-1]
			}
			c.Education = append(c.Education, read)
		case Credentials:
			c.Licences = append(c.Licences, job.Licence{Text: line.Text, Names: normalize.Licences(line.Text)})
		case Projects:
			c.Projects = append(c.Projects, job.Project{Bullets: []string{line.Text}})
		}
	}
	for _, name := range held(r.Languages()) {
		c.Languages = append(c.Languages, job.SpokenLanguage{Text: name, Name: name})
	}
	if len(r.Listed) > 0 {
		c.Skills = []job.SkillGroup{{Items: r.Listed}}
	}
	return c
}
