package resume

import (
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
)

// readOpening reads what stands between the contact lines and the first heading. Its sentences are a summary.
func (r *reader) readOpening(lines []line) {
	for _, l := range lines {
		if r.isProse(l) || r.book.Has("seeks", l.text) {
			r.readSummary([]line{l})
		} else {
			r.addOther([]line{l})
		}
	}
}

// readSummary moves the sentences that state a wish to the objective, where they are no evidence.
func (r *reader) readSummary(lines []line) {
	for _, l := range lines {
		var kept []string
		for _, sentence := range sentences(r.withoutPrivate(l.text)) {
			if r.isWish(sentence) {
				r.career.Objective = joinText(r.career.Objective, sentence)
			} else {
				kept = append(kept, sentence)
			}
		}
		r.career.Summary = joinFilled("\n", r.career.Summary, strings.Join(kept, " "))
	}
}

// readFromSentences finds the roles and the languages of a resume that has no list of them: "I have worked at Acme as
// a cook since 2018", "Fluent in Spanish".
func (r *reader) readFromSentences() {
	c := &r.career
	noRoles := len(c.Roles) == 0
	noLanguages := len(c.Languages) == 0
	texts := strings.Split(c.Summary, "\n")
	for _, other := range c.Other {
		texts = append(texts, other.Lines...)
	}
	for _, text := range texts {
		for _, sentence := range sentences(text) {
			l := r.withText(line{section: document.Experience}, sentence)
			if noRoles && l.ranged && r.sentenceCells(l) != nil {
				r.readRoles([]line{l})
			}
			if noLanguages && r.book.Has("speaks", sentence) {
				for _, name := range normalize.Languages(sentence) {
					c.Languages = append(c.Languages, job.SpokenLanguage{Text: name, Name: name, Level: r.fluencyIn(sentence)})
				}
			}
		}
	}
}

func (r *reader) addOther(lines []line) {
	for _, l := range lines {
		if text := r.withoutPrivate(l.text); text != "" {
			r.career.Other = appendLine(r.career.Other, l.heading, text)
		}
	}
}

// appendLine adds a line to the last of some sections, or to a new one if that has another heading.
func appendLine(sections []job.OtherSection, heading, text string) []job.OtherSection {
	if len(sections) == 0 || sections[len(sections)-1].Heading != heading {
		sections = append(sections, job.OtherSection{Heading: heading})
	}
	last := &sections[len(sections)-1]
	last.Lines = append(last.Lines, text)
	return sections
}

func (r *reader) readProjects(lines []line) {
	var projects []job.Project
	for _, l := range lines {
		isName := !l.bullet && !r.isProse(l)
		last := len(projects) - 1
		if last < 0 || isName && (len(projects[last].Bullets) > 0 || l.dated() && projects[last].Dates.Text != "") {
			projects = append(projects, job.Project{})
			last++
		}
		project := &projects[last]
		if !isName {
			project.Bullets = appendFilled(project.Bullets, r.withoutPrivate(l.text))
			continue
		}
		project.Name = joinFilled(" | ", project.Name, strings.Join(pieces(l.rest), " | "))
		if l.dated() {
			project.Dates = l.dates
		}
	}
	r.career.Projects = append(r.career.Projects, projects...)
}
