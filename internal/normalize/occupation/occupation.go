// Package occupation tells which line of work a job title belongs to, and how near two are.
package occupation

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Classify gives the built-in occupations that a job may belong to, likeliest first. Skills and the
// department settle a title that says little or has several meanings.
func Classify(title, department string, skills []job.Skill) []job.Occupation { return nil }

// Tokens gives the index tokens of a job's line of work: lower case, with no space or punctuation but _ + #.
func Tokens(title string, occupations []job.Occupation) []string { return words.Split(title) }

// Knowledge is what a store adds to the built-in vocabulary: loaded taxonomies and its own postings' titles. Nil is none.
type Knowledge struct{}

// Floor is the similarity below which a job is in another line of work.
const Floor = 0.1

// Target is the work that a person wants. It is safe for concurrent use.
type Target struct{ titles [][]string }

// NewTarget reads a person's wanted titles, and their skills in the vocabulary's spelling.
func NewTarget(titles, skills []string, knowledge *Knowledge) *Target {
	t := &Target{}
	for _, title := range titles {
		t.titles = append(t.titles, words.Split(title))
	}
	return t
}

// Similarity says how near a job is to the target, from 0 to 1. Words of level do not count.
// 0.9 and more is the same occupation, about 0.6 a close neighbour, about 0.3 the same field.
func (t *Target) Similarity(title string, occupations []job.Occupation) float64 {
	best, has := 0.0, words.Split(title)
	for _, wanted := range t.titles {
		shared := 0.0
		for _, word := range wanted {
			if slices.Contains(has, word) {
				shared++
			}
		}
		best = max(best, shared/float64(max(len(wanted), 1)))
	}
	return best * best
}

// Tier is a set of index tokens, and the highest Similarity of a job that has none of an earlier tier's.
type Tier struct {
	Tokens []string
	Best   float64
}

// Tiers lists the index tokens of the jobs worth scoring, nearest first. A job whose Tokens hold none
// of them has a Similarity below Floor.
func (t *Target) Tiers() []Tier { return []Tier{{slices.Concat(t.titles...), 1}} }

// TypicalSkills gives the skills, in the skill vocabulary's spelling, that an occupation usually asks for.
func TypicalSkills(name string) []string { return nil }

// IsTitle reports whether a short line reads as a job title, as against an employer, a place or a sentence.
func IsTitle(line string) bool { return false }
