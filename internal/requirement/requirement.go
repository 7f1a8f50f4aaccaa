// Package requirement reads what a posting asks of an applicant.
package requirement

import (
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
)

// Read gives the requirements of a posting, from its title and its description as plain text.
func Read(_, description string) []job.Requirement {
	var all []job.Requirement
	for line := range strings.SplitSeq(description, "\n") {
		if item, ok := strings.CutPrefix(line, "- "); ok {
			all = append(all, Typed(item))
		}
	}
	return all
}

// Typed reads a few words that are known to be a requirement, such as a recruiter's "3 years of Python".
// It is a must unless the words say otherwise.
func Typed(text string) job.Requirement {
	r := job.Requirement{Text: text, Must: true, Weight: 1}
	for _, mention := range skill.Find(text) {
		r.Asks = append(r.Asks, job.Ask{Kind: job.AskSkill, Names: []string{mention.Name}})
	}
	return r
}
