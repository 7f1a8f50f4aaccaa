package occupation

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

// roleCues are the phrases with which a description introduces its role, such as "we are looking for a".
var roleCues = language.NewTopic("common", "titles-cues")

const (
	// describedWeight is the most that a role gets from the description alone, which anyone can stuff with titles.
	describedWeight = 0.75
	// A description introduces its role early, and in a few words.
	mostCues, mostLines, longestRole = 3, 40, 7
)

// OfPosting is Classify for a posting. Where the title is vague, as "Team Member" is, the role that the description names counts.
func OfPosting(title, department string, skills []job.Skill, description document.Outline) []job.Occupation {
	v := builtIn()
	read := v.read(title)
	if senses := v.falseFriend(description.Language, v.parts(words.Clip(title, maxTitleBytes))); senses != nil {
		read = v.readSenses(senses)
	}
	own := v.place(read, v.read(department), skillNames(skills))
	if len(own) > 0 && own[0].Weight >= strongWeight && !read.isBare() {
		return own
	}
	for _, role := range namedRoles(description) {
		described := Classify(role, "", skills)
		if len(described) == 0 || described[0].Weight < 0.8 || v.read(role).isBare() || v.read(role).head < 0 {
			continue
		}
		for _, o := range own {
			if o.Name != described[0].Name {
				described = append(described, job.Occupation{Name: o.Name, Weight: min(o.Weight, strongWeight)})
			}
		}
		return capWeights(described)
	}
	return own
}

// isBare reports whether a title is nothing but generic roles, as "Operator" and "Senior Associate" are.
func (r reading) isBare() bool {
	return !slices.ContainsFunc(r.terms, func(p placed) bool { return !p.generic })
}

func capWeights(occupations []job.Occupation) []job.Occupation {
	var kept []job.Occupation
	for _, o := range occupations {
		if !slices.ContainsFunc(kept, func(k job.Occupation) bool { return k.Name == o.Name }) {
			kept = append(kept, job.Occupation{Name: o.Name, Weight: math.Round(100*describedWeight*o.Weight) / 100})
		}
	}
	slices.SortStableFunc(kept, func(a, b job.Occupation) int { return cmp.Compare(b.Weight, a.Weight) })
	return kept[:min(len(kept), maxOccupations)]
}

// namedRoles gives the words after the first few cues of a description, each up to where its role's name must end.
func namedRoles(description document.Outline) []string {
	var roles []string
	book := roleCues.In(description.Language)
	for _, line := range description.Lines[:min(len(description.Lines), mostLines)] {
		if line.Section == document.Benefits || line.Section == document.Other {
			continue
		}
		for _, s := range book.Scan(line.Text, nil) {
			for _, h := range s.Longest() {
				if h.Kind != "role" || len(roles) == mostCues {
					continue
				}
				end := h.To + 1
				for end < min(len(s.Tokens), h.To+longestRole) && !s.Within("end", end, end+1) && !strings.ContainsAny(s.Gap(end), ",;–—") {
					end++
				}
				roles = append(roles, s.Text(h.To, end))
			}
		}
	}
	return roles
}
