package resume

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

// WorkLines gives what a model may be told of a career: the roles with their bullets, the degrees, licences, skills and
// languages, and the projects. It leaves out the identity, the headline, summary and objective, breaks, volunteering,
// places, schools, the dates of education, and every other section.
func WorkLines(c job.Career) []string {
	var lines []string
	bullets := func(texts []string) {
		for _, text := range texts {
			lines = append(lines, "- "+text)
		}
	}
	for _, role := range c.Roles {
		if role.IsWork() {
			lines = appendFilled(lines, joinFilled(" | ", role.Title, role.Employer, role.Dates.String()))
			bullets(role.Bullets)
		}
	}
	for _, project := range c.Projects {
		lines = append(lines, "Project: "+project.Name)
		bullets(project.Bullets)
	}
	for _, e := range c.Education {
		degree := joinFilled(", ", string(e.Degree), e.Subject)
		if e.Unfinished && degree != "" {
			degree += " (unfinished)"
		}
		lines = appendLabelled(lines, "Education", degree)
	}
	for _, licence := range c.Licences {
		lines = appendLabelled(lines, "Licence", licenceLine(licence))
	}
	// A licence may also stand among the skills or in another section.
	r := newReader(language.Code(c.Language), time.Now())
	held, _ := r.heldLicences(c)
	for _, name := range held {
		if !slices.ContainsFunc(c.Licences, func(licence job.Licence) bool { return slices.Contains(licence.Names, name) }) {
			lines = appendLabelled(lines, "Licence", name)
		}
	}
	lines = appendLabelled(lines, "Skills", strings.Join(r.listedSkills(c), ", "))
	for _, spoken := range c.Languages {
		// That a language is native would tell where the person is from.
		level := strings.Replace(string(spoken.Level), string(job.FluencyNative), string(job.FluencyFluent), 1)
		lines = appendLabelled(lines, "Language", joinFilled(", ", spoken.Name, level))
	}
	return lines
}

// licenceLine gives a known licence by its name, and an unknown one without its number.
func licenceLine(licence job.Licence) string {
	text := strings.Join(licence.Names, ", ")
	if text == "" {
		text = trim(postcode.ReplaceAllString(licence.Text, ""))
	}
	if licence.NotHeld {
		return text + " (not held)"
	}
	return joinFilled(", ", text, licence.Region)
}

func appendLabelled(lines []string, label, text string) []string {
	if text == "" {
		return lines
	}
	return append(lines, fmt.Sprintf("%s: %s", label, text))
}

// WithoutContacts takes the e-mail addresses, links and phone numbers out of any text.
func WithoutContacts(text string) string { return contactsIn(text, false).rest }

// NamesTrait reports whether some words ask about age, gender, nationality or the like, which must never count.
func NamesTrait(text string) bool {
	r := newReader(language.Any, time.Time{})
	return r.book.Has("trait", text) || r.book.Has("protected", text) || r.field(text) == "personal"
}
