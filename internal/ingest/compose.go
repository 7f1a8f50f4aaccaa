package ingest

import (
	"cmp"
	"reflect"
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
	p.Evidence = slices.Clip(p.Evidence)
	p.Findings = slices.Clone(p.Findings)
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
		Requirements: p.Requirements,
	}
	content, err := store.Encode(j, p.Text, p.Evidence, match.Tokens(j, open))
	return j, content, p.Text, err
}

// fillFrom takes from another posting what this one does not say, each fact with its evidence.
func (p *part) fillFrom(other *part) {
	if p.Text == "" && other.Text != "" {
		p.Text = other.Text
		p.Requirements = other.Requirements
		p.via = cmp.Or(p.via, other.via)
		p.addSkills(other.Facts.Skills)
	}
	if p.URL == "" && p.ApplyURL == "" {
		p.URL = other.URL
		p.ApplyURL = other.ApplyURL
		p.via = cmp.Or(p.via, other.via)
	}
	p.Company = cmp.Or(p.Company, other.Company)
	p.Location = cmp.Or(p.Location, other.Location)
	if p.PostedAt.IsZero() {
		p.PostedAt = other.PostedAt
	}
	taken := fillFacts(&p.Facts, &other.Facts)
	for _, e := range other.Evidence {
		if slices.Contains(taken, e.Fact) {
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

func (p *part) addSkills(skills []job.Skill) {
	own := slices.Clip(p.Facts.Skills)
	for _, skill := range skills {
		if !slices.ContainsFunc(own, func(known job.Skill) bool { return known.Name == skill.Name }) {
			own = append(own, skill)
		}
	}
	p.Facts.Skills = own
}

// fillFacts copies each fact that facts lacks and other states, and gives their JSON names. It walks the fields
// of job.Facts, so a new fact is merged without a line here.
func fillFacts(facts, other *job.Facts) (taken []string) {
	// The other readings of a place belong to that place.
	if len(facts.Places) > 0 {
		other = new(*other)
		other.PossiblePlaces = nil
	}
	return fillUnknown(reflect.ValueOf(facts).Elem(), reflect.ValueOf(other).Elem())
}

// fillUnknown copies the fields that one struct lacks from another of its type, and gives their JSON names.
func fillUnknown(into, from reflect.Value) (taken []string) {
	for field, value := range from.Fields() {
		own := into.FieldByIndex(field.Index)
		if isUnknown(own) && !isUnknown(value) {
			own.Set(value)
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			taken = append(taken, name)
		}
	}
	return taken
}

func isUnknown(fact reflect.Value) bool {
	return fact.IsZero() || fact.Kind() == reflect.Slice && fact.Len() == 0
}
