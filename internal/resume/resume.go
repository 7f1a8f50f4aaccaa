// Package resume reads a resume into a career, with no model, and works out the search that the career suggests.
package resume

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
)

// Version changes whenever Read gives another career for the same text, so that stored readings can be renewed.
const Version = 1

var vocabulary = language.NewTopic("common", "resume")

// reader holds the words of one resume's language, and the career as far as it has been read.
type reader struct {
	book   *language.Book
	code   language.Code
	now    time.Time
	career job.Career
	// anonymised says that a placeholder such as [NAME] stands for the name, so that no other line is taken for it.
	anonymised bool
	// foreign says that the resume is in a language without word lists, so that only its shape can be read.
	foreign bool
}

// newReader reads with a language and English. Where the language has no folder or cannot be told, it reads with all.
func newReader(code language.Code, now time.Time) *reader {
	r := &reader{code: code, now: now}
	if !code.Supported() {
		r.code = language.Any
		r.foreign = code != language.Any
	}
	r.book = vocabulary.In(r.code)
	return r
}

// Read takes a resume's plain text apart. It is safe for concurrent use.
func Read(text string) job.Career { return readAt(text, time.Now()) }

// FromDocument is Read with the person's links, which a document keeps apart from its text.
func FromDocument(d document.Document, now time.Time) job.Career {
	career := readAt(d.Text, now)
	career.Identity.Links = appendNew(slices.Clone(d.Links), career.Identity.Links...)
	return career
}

func readAt(text string, now time.Time) job.Career {
	outline := document.ReadResume(text)
	r := newReader(outline.Language, now)
	r.career.Language = string(outline.Language)
	lines := r.takeIdentity(r.linesOf(outline))
	rolesAreHeaded := slices.ContainsFunc(lines, func(l line) bool { return l.section == document.Experience && l.dated() })
	for _, section := range sectionsOf(r.joinWrapped(lines)) {
		r.readSection(section, rolesAreHeaded)
	}
	for _, section := range r.career.Identity.Sections {
		r.addHeading(line{heading: section.Heading}, job.PartOther)
	}
	r.readFromSentences()
	r.addLicencesAfterName()
	r.classifyRoles()
	return r.career
}

// sectionsOf groups the lines that stand under one heading, or that a label of their own sets apart.
func sectionsOf(lines []line) [][]line {
	var sections [][]line
	for i, l := range lines {
		if i == 0 || l.section != lines[i-1].section || l.heading != lines[i-1].heading {
			sections = append(sections, nil)
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], l)
	}
	return sections
}

// readSection reads the lines under one heading. Where the heading of the roles is missing or unknown, they
// stand in the section above it, so a section may run on into roles.
func (r *reader) readSection(lines []line, rolesAreHeaded bool) {
	section := lines[0].section
	if (section == document.Experience || section == document.Volunteering) && r.readRoles(lines) {
		r.addHeading(lines[0], parts[section])
		return
	}
	first := len(lines)
	if !rolesAreHeaded || section == document.Other || section == document.Skills || section == document.Summary || section == "" {
		first = r.firstRole(lines)
	}
	own := lines[:first]
	roles := slices.Clone(lines[first:])
	if last := first - 1; len(roles) > 0 && last >= 0 && r.mayBeHeading(own[last]) {
		for i := range roles {
			roles[i].heading = strings.TrimRight(own[last].text, ": ")
		}
		own = own[:last]
	}
	if len(own) > 0 {
		r.addHeading(own[0], r.readPart(own))
	}
	for i := range roles {
		roles[i].section = document.Experience
	}
	if r.readRoles(roles) {
		r.addHeading(roles[0], job.PartExperience)
	} else {
		r.addOther(roles)
	}
}

func (r *reader) mayBeHeading(l line) bool {
	return !l.bullet && wordCount(l.text) <= 5 && !strings.ContainsAny(l.text, "0123456789,.|") &&
		!r.hasTitle(l.text) && len(skill.Find(l.text)) == 0
}

var parts = map[document.Section]job.Part{document.Experience: job.PartExperience, document.Volunteering: job.PartVolunteering}

func (r *reader) addHeading(first line, part job.Part) {
	heading := job.Heading{Text: first.heading, Part: part}
	if heading.Text != "" && !first.labelled && !slices.Contains(r.career.Headings, heading) {
		r.career.Headings = append(r.career.Headings, heading)
	}
}

// readPart reads a section that holds no roles, and gives the part of the career that it went to.
func (r *reader) readPart(lines []line) job.Part {
	switch lines[0].section {
	case document.Objective:
		r.career.Objective = joinFilled("\n", r.career.Objective, r.withoutPrivate(paragraph(lines)))
		return job.PartObjective
	case document.Summary:
		r.readSummary(lines)
		return job.PartSummary
	case document.Education:
		r.readEducation(lines)
		return job.PartEducation
	case document.Credentials:
		r.readLicences(lines)
		return job.PartLicences
	case document.Languages:
		r.readLanguages(lines)
		return job.PartLanguages
	case document.Skills:
		r.readSkills(lines)
		return job.PartSkills
	case document.Projects:
		r.readProjects(lines)
		return job.PartProjects
	case "":
		r.readOpening(lines)
	default:
		r.addOther(lines)
	}
	return job.PartOther
}
