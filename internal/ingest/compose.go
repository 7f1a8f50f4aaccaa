package ingest

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/store"
)

// part is one posting's share of a job.
type part struct {
	job.Posting
	via string
}

// compose makes one job of its postings: the first speaks, and the others fill in what it leaves out. It also gives the job's text.
func compose(parts []part, open bool) (*job.Job, *store.Content, string, error) {
	p := parts[0]
	// The parts are shared, so appending to one's lists must copy them.
	p.Evidence, p.Findings = slices.Clip(p.Evidence), slices.Clone(p.Findings)
	for i := range parts[1:] {
		p.fillFrom(&parts[1+i])
	}
	// A maker of a tool names itself throughout its postings, whatever the work.
	own := func(s job.Skill) bool { return !s.Declared && strings.EqualFold(s.Name, p.Company) }
	if slices.ContainsFunc(p.Facts.Skills, own) {
		p.Facts.Skills = slices.DeleteFunc(slices.Clone(p.Facts.Skills), own)
	}
	j := &job.Job{
		Title: p.Title, Company: p.Company, Location: p.Location, URL: cmp.Or(p.URL, p.ApplyURL), Via: p.via,
		RoleKey: duplicate.RoleKey(&p.Posting), Facts: p.Facts, Findings: p.Findings, PostedAt: p.PostedAt,
	}
	content, err := store.Encode(j, p.Text, p.Evidence, match.Tokens(j, open))
	return j, content, p.Text, err
}

// fillFrom takes from another posting what this one does not say, each fact with its evidence.
func (p *part) fillFrom(other *part) {
	f, o := &p.Facts, &other.Facts
	if p.Text == "" && other.Text != "" {
		p.Text, p.via = other.Text, cmp.Or(p.via, other.via)
		f.Skills = slices.Clip(f.Skills)
		for _, s := range o.Skills {
			if !slices.ContainsFunc(f.Skills, func(own job.Skill) bool { return own.Name == s.Name }) {
				f.Skills = append(f.Skills, s)
			}
		}
	}
	if p.URL == "" && p.ApplyURL == "" {
		p.URL, p.ApplyURL, p.via = other.URL, other.ApplyURL, cmp.Or(p.via, other.via)
	}
	p.Company, p.Location = cmp.Or(p.Company, other.Company), cmp.Or(p.Location, other.Location)
	if p.PostedAt.IsZero() {
		p.PostedAt = other.PostedAt
	}
	fillList(&f.Occupations, o.Occupations)
	taken := map[string]bool{
		"workplace": fill(&f.Workplace, o.Workplace), "seniority": fill(&f.Seniority, o.Seniority), "years_min": fill(&f.YearsMin, o.YearsMin),
		"employment_type": fill(&f.EmploymentType, o.EmploymentType), "sponsorship": fill(&f.Sponsorship, o.Sponsorship), "salary": fill(&f.Pay, o.Pay),
		"places": fillList(&f.Places, o.Places), "excluded_countries": fillList(&f.ExcludedCountries, o.ExcludedCountries),
		"languages": fillList(&f.Languages, o.Languages), "licences": fillList(&f.Licences, o.Licences), "shifts": fillList(&f.Shifts, o.Shifts),
		"talent_pool": fill(&f.TalentPool, o.TalentPool), "territory": fillList(&f.Territory, o.Territory),
	}
	for _, e := range other.Evidence {
		if taken[e.Fact] {
			p.Evidence = append(p.Evidence, e)
		}
	}
	for _, found := range other.Findings {
		at := slices.IndexFunc(p.Findings, func(own job.Finding) bool { return own.Kind == found.Kind && own.Field == found.Field })
		if at < 0 {
			p.Findings = append(p.Findings, found)
		} else {
			p.Findings[at].Count = max(p.Findings[at].Count, found.Count)
		}
	}
}

func fill[T comparable](fact *T, from T) (taken bool) {
	var unknown T
	if taken = *fact == unknown && from != unknown; taken {
		*fact = from
	}
	return taken
}

func fillList[T any](fact *[]T, from []T) (taken bool) {
	if taken = len(*fact) == 0 && len(from) > 0; taken {
		*fact = from
	}
	return taken
}
