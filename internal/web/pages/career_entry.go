package pages

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// careerEntry is a piece of a career that is shown, and corrected, as one: a role, a degree, the list of skills.
type careerEntry struct {
	Heading, Detail string
	Lines           []string
	Fields          []entryField
	// remove is nil for an entry that can only be emptied.
	remove func()
}

// Key names an entry by its content, so that a form from an older page cannot change another entry than it showed.
func (e careerEntry) Key() string {
	digest := sha256.New()
	for _, field := range e.Fields {
		digest.Write([]byte(field.Value + "\x00"))
	}
	return fmt.Sprintf("%.6x", digest.Sum(nil))
}

// Removable reports whether the entry is one of a list.
func (e careerEntry) Removable() bool { return e.remove != nil }

// entryField is a field of an entry's form. Long ones are textareas, and those with Choices are selects.
type entryField struct {
	Name, Label, Value string
	Long               bool
	Choices            []choice
	set                func(string)
}

func textField(name, label string, text *string) entryField {
	return entryField{Name: name, Label: label, Value: *text, set: func(typed string) { *text = typed }}
}

func longField(name, label string, text *string) entryField {
	field := textField(name, label, text)
	field.Long = true
	return field
}

func linesField(name, label string, lines *[]string) entryField {
	set := func(typed string) { *lines = splitItems(typed, "\n") }
	return entryField{Name: name, Label: label, Value: strings.Join(*lines, "\n"), Long: true, set: set}
}

func datesField(dates *job.Dates) entryField {
	return entryField{Name: "dates", Label: "Dates", Value: dates.String(), set: func(typed string) { *dates = job.Dates{Text: typed} }}
}

// recordsField edits a list as lines. An item whose line stays keeps what was worked out for it.
func recordsField[T any](name, label string, items *[]T, line func(T) string, parse func(string) T) entryField {
	var lines []string
	for _, item := range *items {
		lines = append(lines, line(item))
	}
	set := func(typed string) {
		before := *items
		*items = nil
		for _, text := range splitItems(typed, "\n") {
			if at := slices.Index(lines, text); at >= 0 {
				*items = append(*items, before[at])
			} else {
				*items = append(*items, parse(text))
			}
		}
	}
	return entryField{Name: name, Label: label, Value: strings.Join(lines, "\n"), Long: true, set: set}
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// careerSection is a heading of the career's page. Blank, if it has fields, is the form that adds an entry.
type careerSection struct {
	Name, Title, Adds string
	Entries           []careerEntry
	Blank             careerEntry
	// keepBlank adds what was typed into Blank to the career.
	keepBlank func()
}

// sectionsOf gives the sections of a career. Setting their fields changes c.
func sectionsOf(c *job.Career) []careerSection {
	return []careerSection{
		{Name: "about", Title: "About you", Entries: []careerEntry{aboutEntry(c)}},
		listSection("roles", "Experience", "Add a role", &c.Roles, roleEntry),
		listSection("education", "Education", "Add a degree or course", &c.Education, educationEntry),
		{Name: "skills", Title: "Skills", Entries: []careerEntry{linesEntry(recordsField("skills", "One group on each line, as in “Tools: Excel, SAP”",
			&c.Skills, skillLine, parseSkillLine))}},
		{Name: "licences", Title: "Licences and certificates", Entries: []careerEntry{linesEntry(recordsField("licences", "One on each line",
			&c.Licences, func(l job.Licence) string { return l.Text }, func(text string) job.Licence { return job.Licence{Text: text} }))}},
		{Name: "languages", Title: "Languages", Entries: []careerEntry{linesEntry(recordsField("languages", "One on each line, with its level",
			&c.Languages, func(l job.SpokenLanguage) string { return l.Text },
			func(text string) job.SpokenLanguage { return job.SpokenLanguage{Text: text} }))}},
		listSection("projects", "Projects", "Add a project", &c.Projects, projectEntry),
		listSection("other", "Other sections", "Add a section", &c.Other, otherEntry),
		listSection("personal", "References and interests", "", &c.Identity.Sections, otherEntry),
	}
}

func listSection[T any](name, title, adds string, items *[]T, entryOf func(*T) careerEntry) careerSection {
	blank := new(T)
	section := careerSection{Name: name, Title: title, Adds: adds, Blank: entryOf(blank)}
	section.keepBlank = func() { *items = slices.Insert(*items, 0, *blank) }
	for i := range *items {
		entry := entryOf(&(*items)[i])
		entry.remove = func() { *items = slices.Delete(*items, i, i+1) }
		section.Entries = append(section.Entries, entry)
	}
	return section
}

func aboutEntry(c *job.Career) careerEntry {
	who := &c.Identity
	contacts := slices.Concat([]string{c.Headline, who.Address}, who.Emails, who.Phones, who.Links, who.Details)
	address := textField("address", "Address", &who.Address)
	address.set = func(typed string) {
		who.Address = typed
		who.Place = typed
	}
	return careerEntry{
		Heading: cmp.Or(who.Name, "No name"), Detail: dotted(contacts...), Lines: splitItems(c.Summary+"\n"+c.Objective, "\n"),
		Fields: []entryField{
			textField("name", "Name", &who.Name), textField("letters", "Letters after it", &who.Letters),
			textField("headline", "Headline", &c.Headline), address,
			linesField("emails", "E-mail", &who.Emails), linesField("phones", "Phone", &who.Phones),
			linesField("links", "Links", &who.Links), linesField("details", "Personal details", &who.Details),
			longField("summary", "Summary", &c.Summary), longField("objective", "What you are looking for", &c.Objective),
		},
	}
}

func roleEntry(r *job.Role) careerEntry {
	kind := cmp.Or(r.Kind, job.RoleMain)
	kindField := entryField{
		Name: "kind", Label: "Counts as", Value: string(kind), Choices: choices(job.RoleKinds, string(kind)),
		set: func(chosen string) { r.Kind = job.RoleKind(chosen) },
	}
	if kind == job.RoleMain {
		kind = ""
	}
	return careerEntry{
		Heading: cmp.Or(r.Title, r.Employer, "No title"), Lines: r.Bullets,
		Detail: dotted(r.Employer, r.Detail, r.Place, r.Dates.String(), nameOf(string(kind))),
		Fields: []entryField{
			textField("title", "Title", &r.Title), textField("employer", "Employer", &r.Employer),
			datesField(&r.Dates), textField("place", "Place", &r.Place), textField("detail", "Team or unit", &r.Detail), kindField,
			linesField("bullets", "What you did, one on each line", &r.Bullets),
		},
	}
}

func educationEntry(e *job.Education) careerEntry {
	title := textField("title", "Qualification", &e.Title)
	// The subject and the level are worked out again from a new title.
	title.set = func(typed string) {
		*e = job.Education{Title: typed, School: e.School, Place: e.Place, Dates: e.Dates, Bullets: e.Bullets, Unfinished: e.Unfinished}
	}
	state := "finished"
	if e.Unfinished {
		state = "not_finished"
	}
	finished := entryField{
		Name: "state", Label: "State", Value: state, Choices: choices([]string{"finished", "not_finished"}, state),
		set: func(chosen string) { e.Unfinished = chosen != "finished" },
	}
	return careerEntry{
		Heading: cmp.Or(e.Title, e.School), Detail: dotted(e.School, e.Place, e.Dates.String()), Lines: e.Bullets,
		Fields: []entryField{
			title, textField("school", "School", &e.School), datesField(&e.Dates), textField("place", "Place", &e.Place), finished,
			linesField("bullets", "More, one on each line", &e.Bullets),
		},
	}
}

func projectEntry(p *job.Project) careerEntry {
	return careerEntry{Heading: p.Name, Detail: p.Dates.String(), Lines: p.Bullets, Fields: []entryField{
		textField("name", "Name", &p.Name), datesField(&p.Dates), linesField("bullets", "What you did, one on each line", &p.Bullets),
	}}
}

func otherEntry(s *job.OtherSection) careerEntry {
	return careerEntry{Heading: s.Heading, Lines: s.Lines, Fields: []entryField{
		textField("heading", "Heading", &s.Heading), linesField("lines", "Its lines", &s.Lines),
	}}
}

func linesEntry(field entryField) careerEntry {
	return careerEntry{Lines: splitItems(field.Value, "\n"), Fields: []entryField{field}}
}

func skillLine(group job.SkillGroup) string {
	return strings.TrimPrefix(group.Label+": "+strings.Join(group.Items, ", "), ": ")
}

func parseSkillLine(line string) job.SkillGroup {
	if label, items, labelled := strings.Cut(line, ": "); labelled {
		return job.SkillGroup{Label: label, Items: splitItems(items, ",")}
	}
	return job.SkillGroup{Items: splitItems(line, ",")}
}
