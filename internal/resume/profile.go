package resume

import (
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
)

const (
	maxSkills = 60
	// longestEntry is the most bytes of a title or a skill.
	longestEntry = 120
	// longestCareer bounds the years that mistyped dates can add up to.
	longestCareer = 70
)

// Profile is the search that a career suggests. It holds facts only: no name, no contact and no sentence of the resume.
func Profile(c job.Career, now time.Time) job.Profile {
	r := newReader(language.Code(c.Language), now)
	r.career = c
	p := job.Profile{Skills: fewerSkills(Skills(c)), Languages: workingLanguages(c)}
	p.TargetTitles = r.wantedTitles(c, knownSkills(p.Skills))
	if c.Identity.Place != "" {
		p.Locations = []string{c.Identity.Place}
	}
	p.Credentials, p.LicensedIn = r.heldLicences(c)
	inField := RolesInField(c, p)
	// The till of a first job says nothing of an engineer. For a career changer, what carries over does.
	if len(mainRoles(inField)) > 0 || len(mainRoles(c.Roles)) == 0 && len(c.Skills) > 0 {
		own := c
		own.Roles = inField
		p.Skills = fewerSkills(Skills(own))
	}
	p.YearsExperience = r.years(c, inField)
	p.Seniority = r.level(c, inField, p.YearsExperience)
	return p
}

// fewerSkills cuts a list that is too long. The skills that the vocabulary knows stay.
func fewerSkills(skills []string) []string {
	for i := len(skills) - 1; i >= 0 && len(skills) > maxSkills; i-- {
		if len(skill.Resolve(skills[i])) == 0 {
			skills = slices.Delete(skills, i, i+1)
		}
	}
	return skills[:min(len(skills), maxSkills)]
}

func knownSkills(skills []string) []string {
	var known []string
	for _, entry := range skills {
		known = append(known, skill.Resolve(entry)...)
	}
	return known
}

// RolesInField gives the paid roles in the field of a profile's titles; all of them if the vocabulary knows none of the titles.
func RolesInField(c job.Career, p job.Profile) []job.Role {
	target := occupation.NewTarget(p.TargetTitles, knownSkills(p.Skills), nil)
	known := slices.ContainsFunc(p.TargetTitles, func(title string) bool { return certainty(title) > 0 })
	// Nobody changes career to become a head of department: the earlier work is what qualifies them.
	if known && normalize.TitleLevel(p.TargetTitles[0]).Leads() && len(c.Objective) > 0 {
		known = false
	}
	isNear := func(role job.Role) bool {
		unlicensed := !slices.ContainsFunc(p.TargetTitles, func(title string) bool { return !isUnlicensed(role, title) })
		return holds(p.TargetTitles, role.Title) || target.Similarity(role.Title, nil) >= sameField && !unlicensed
	}
	return slices.DeleteFunc(slices.Clone(c.Roles), func(role job.Role) bool {
		if !role.IsWork() {
			return true
		}
		// A title that says little, such as "Associate", is in the field if another role at that employer is.
		saysLittle := certainty(role.Title) < 0.5 || len(occupation.SearchWords(role.Title)) <= 1
		vague := saysLittle && slices.ContainsFunc(c.Roles, func(other job.Role) bool {
			return other.Employer == role.Employer && other.Employer != "" && isNear(other)
		})
		return known && role.Title != "" && !vague && !isNear(role)
	})
}

// years gives the years of work in the wanted field. Where a role's dates are missing, those that the summary states count.
func (r *reader) years(c job.Career, inField []job.Role) *float64 {
	years := min(job.YearsOf(append(inField, job.Breaks(c.Roles)...), r.now), longestCareer)
	dated := func(role job.Role) bool { return role.Dates.Start != "" }
	undated := slices.ContainsFunc(inField, func(role job.Role) bool { return !dated(role) && isMain(role) })
	if stated := r.statedYears(c); stated > years && (undated || len(c.Roles) == 0) {
		return &stated
	}
	unknown := slices.ContainsFunc(mainRoles(c.Roles), func(role job.Role) bool { return certainty(role.Title) == 0 })
	if (undated || unknown && len(inField) == 0) && years == 0 || !slices.ContainsFunc(c.Roles, dated) && len(inField) == len(c.Roles) {
		return nil
	}
	return &years
}

func (r *reader) statedYears(c job.Career) float64 {
	const most = 60
	s := r.book.Read(joinText(c.Headline, c.Summary, c.Objective))
	for hit := range s.All("experience") {
		for _, token := range s.Tokens[hit.From:hit.To] {
			if token.Number && token.Value < most {
				return token.Value
			}
		}
	}
	return 0
}

// level is the one that the latest job in the field states, else the one that the years reach; "" when neither is known.
func (r *reader) level(c job.Career, inField []job.Role, years *float64) job.Level {
	held := r.latestFirst(mainRoles(inField))
	if len(held) > 0 {
		stated := normalize.TitleLevel(held[0].Title)
		outgrown := stated == job.Junior && years != nil && *years >= 5
		if stated != "" && !outgrown {
			return stated
		}
	}
	studying := slices.ContainsFunc(c.Education, func(e job.Education) bool { return e.Unfinished && e.Degree != "" })
	switch {
	case len(mainRoles(c.Roles)) == 0 && studying && r.book.Has("kind", c.Objective):
		return job.Intern
	case len(held) == 0 && len(c.Roles) > 0 && len(mainRoles(inField)) == 0:
		return job.Junior
	case years == nil:
		return ""
	}
	return job.LevelOfYears(*years)
}

// workingLanguages gives the languages above a basic level. A list of languages gates jobs, so it must not lack the
// one that goes without saying: the resume's own.
func workingLanguages(c job.Career) []string {
	var names []string
	for _, spoken := range c.Languages {
		if spoken.Level != job.FluencyBasic {
			names = appendNew(names, spoken.Name)
		}
	}
	if len(c.Languages) > 0 {
		names = appendNew(names, language.Code(c.Language).Name())
	}
	return names
}

// heldLicences gives the known licences that are listed, or that the headline, the latest title or the summary names,
// and the regions that issued them. A sentence about the work may name other people's.
func (r *reader) heldLicences(c job.Career) (names, regions []string) {
	var notHeld []string
	for _, licence := range c.Licences {
		if licence.NotHeld {
			notHeld = append(notHeld, licence.Names...)
			continue
		}
		names = appendNew(names, licence.Names...)
		regions = appendNew(regions, licence.Region)
	}
	texts := append(sentences(c.Summary), c.Headline)
	if roles := r.latestFirst(mainRoles(c.Roles)); len(roles) > 0 {
		texts = append(texts, roles[0].Title)
	}
	for _, group := range c.Skills {
		texts = append(texts, group.Items...)
	}
	for _, other := range c.Other {
		texts = append(texts, other.Lines...)
	}
	for _, text := range texts {
		// In a short entry, any word in lower case could pass for an abbreviation.
		licence := r.licenceOf(text + " . . .")
		for _, name := range licence.Names {
			if !licence.NotHeld && !r.book.Has("lacks", text) && !slices.Contains(notHeld, name) {
				names = appendNew(names, name)
				regions = appendNew(regions, licence.Region)
			}
		}
	}
	return names, regions
}
