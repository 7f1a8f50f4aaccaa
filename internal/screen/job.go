// Package screen ranks the resumes of a folder for a job, and keeps the review in which a recruiter decides on them.
//
// A screening is one such ranking. A review is one job and one folder, with all that the recruiter has done since.
// A person is whoever one or more resumes belong to, and a candidate is a person in a review.
package screen

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/requirement"
	"jobsift/internal/resume"
	"jobsift/internal/source"
)

// maxRequirements bounds what a description and its refinements can add up to.
const maxRequirements = 80

// Job is what a review holds its candidates against.
type Job struct {
	Title string `json:"title"`
	// Text is the description without what it says of the employer and its benefits.
	Text         string        `json:"text"`
	Requirements []Requirement `json:"requirements"`
	// Dropped are the requirements that the recruiter removed. Their words do not count toward text similarity.
	Dropped []string `json:"dropped,omitempty"`
	// Fingerprint recognises the description itself, should it lie among the resumes.
	Fingerprint uint32 `json:"fingerprint"`
}

// NewJob reads a cleaned job description, or a few plain words. An empty title is taken from the text.
func NewJob(title, text string) Job {
	j := Job{Title: title, Fingerprint: fingerprintOf(text)}
	plainWords := title == "" && !strings.Contains(strings.TrimSpace(text), "\n")
	switch {
	case plainWords:
		j.Title = titleOfPlainWords(text)
	case title == "":
		lines := source.Lines{IsPlace: func(string) bool { return false }, IsTitle: occupation.IsTitle}
		j.Title = source.Pasted(text, job.Record{}, lines).Title
	}
	outline := document.ReadPosting(text)
	for _, line := range outline.Lines {
		if !line.IsHeading && !line.Section.Boilerplate() {
			j.Text += line.Text + "\n"
		}
	}
	if plainWords {
		for _, change := range GuessChanges(text) {
			j.apply(change)
		}
		for i := range j.Requirements {
			j.Requirements[i].Added = false
		}
	} else {
		for _, read := range requirement.FromOutline(j.Title, outline) {
			// Age, gender and origin never count, even if the description asks for them.
			if read.Kind() != job.AskExperience || !resume.NamesTrait(read.Text) {
				j.Requirements = append(j.Requirements, fromPosting(read))
			}
		}
	}
	j.sortRequirements()
	j.Requirements = j.Requirements[:min(len(j.Requirements), maxRequirements)]
	return j
}

// titleOfPlainWords gives "ward nurse" for "ward nurse with an RN licence".
func titleOfPlainWords(text string) string {
	const longestTitle = 120
	if found := clauses(text); len(found) > 0 && len(found[0]) <= longestTitle {
		return found[0]
	}
	return ""
}

func (j *Job) sortRequirements() {
	slices.SortStableFunc(j.Requirements, func(a, b Requirement) int {
		return slices.Index(Needs, a.Need) - slices.Index(Needs, b.Need)
	})
}

// readStoredRequirements gives their asks to requirements that were stored as text alone, as format 10 has them.
func (j *Job) readStoredRequirements() {
	for i, stored := range j.Requirements {
		if len(stored.Asks) > 0 {
			continue
		}
		text := stored.Text
		for _, prefix := range []string{"Work as ", "Level: ", "Degree: "} {
			text = strings.TrimPrefix(text, prefix)
		}
		read := j.typed(text)
		j.Requirements[i].Asks = read.Asks
		j.Requirements[i].Weight = 1
		if stored.Added {
			j.Requirements[i].Weight = read.Weight
		}
	}
}
