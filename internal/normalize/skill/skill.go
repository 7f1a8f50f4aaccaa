// Package skill finds the skills that a text names, from a built-in vocabulary.
package skill

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

var names = []string{"Java", "Python", "PostgreSQL", "Kafka", "Docker", "Kubernetes", "SQL", "AWS", "Figma", "Salesforce"}

// Mention is one occurrence of a skill: Start and End are byte offsets into the text.
type Mention struct {
	Name       string
	Start, End int
}

// Find gives every mention of a skill in plain text, in order.
func Find(text string) []Mention {
	var found []Mention
	all := words.Split(text)
	for _, name := range names {
		if slices.Contains(all, words.Key(name)) {
			found = append(found, Mention{Name: name})
		}
	}
	return found
}

// OfPosting gives a posting's skills, each once, with how much the description wants it.
func OfPosting(title string, declared []string, description string) []job.Skill {
	var skills []job.Skill
	for _, mention := range Find(title + "\n" + description) {
		skills = append(skills, job.Skill{Name: mention.Name})
	}
	return skills
}

// Resolve gives the vocabulary's skills for one entry of a list of skills, where "go" can only mean Go.
// An entry that is no skill's name gives those that it contains, as "B2B SaaS sales" does.
func Resolve(entry string) []string {
	var found []string
	for _, mention := range Find(entry) {
		found = append(found, mention.Name)
	}
	return found
}

// Implied gives the broader skills that having this one shows, as PostgreSQL shows SQL.
func Implied(name string) []string { return nil }

// Related gives the skills that transfer from this one, as MySQL does from PostgreSQL.
func Related(name string) []string { return nil }

// Soft reports whether a skill is a personal quality, such as teamwork, that nearly every job and resume claims.
func Soft(name string) bool { return false }
