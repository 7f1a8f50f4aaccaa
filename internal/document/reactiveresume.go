package document

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// reactiveResume is the export of Reactive Resume. Versions 4 and 5 name some keys differently; both are here.
type reactiveResume struct {
	Basics struct {
		Name, Headline, Email, Phone, Location string
		URL, Website                           reactiveLink
	}
	Summary        reactiveSection
	Sections       map[string]reactiveSection
	CustomSections []reactiveSection
}

// reactiveCustom reaches the custom sections of version 4, which lie a level deeper than the others.
type reactiveCustom struct {
	Sections struct{ Custom map[string]reactiveSection }
}

type reactiveLink struct{ Href, URL string }

type reactiveSection struct {
	reactiveVisibility
	Name, Title, Content string
	Items                []reactiveItem
}

type reactiveItem struct {
	reactiveVisibility
	Name, Title, Company, Organization, Position, Location string
	Institution, School, StudyType, Degree, Area           string
	Issuer, Awarder, Publisher, Language, Fluency          string
	Date, Period, Summary, Description                     string
	Keywords                                               []string
	URL, Website                                           reactiveLink
}

type reactiveVisibility struct {
	Visible *bool
	Hidden  bool
}

func (v reactiveVisibility) shown() bool { return !v.Hidden && (v.Visible == nil || *v.Visible) }

func (s reactiveSection) shownItems() []reactiveItem {
	return slices.DeleteFunc(slices.Clone(s.Items), func(item reactiveItem) bool { return !s.shown() || !item.shown() })
}

// reactiveSections pairs the keys of the built-in sections with headings. The file's own may be in any language.
var reactiveSections = [][2]string{
	{"experience", "Experience"}, {"volunteer", "Volunteering"}, {"education", "Education"}, {"projects", "Projects"},
	{"certifications", "Certifications"}, {"skills", "Skills"}, {"languages", "Languages"}, {"awards", "Awards"},
	{"publications", "Publications"}, {"interests", "Interests"},
}

func reactiveResumeText(text string) (string, bool) {
	data, ok := decodeLoosely[reactiveResume](text)
	if _, has := data.Sections["experience"]; !ok || !has {
		return "", false
	}
	var r plainResume
	b := data.Basics
	contacts := []string{b.Email, b.Phone, b.URL.Href, b.Website.URL}
	for _, item := range data.Sections["profiles"].shownItems() {
		contacts = append(contacts, item.URL.Href, item.Website.URL)
	}
	r.person(b.Name, b.Headline, b.Location, contacts...)
	for _, summary := range []reactiveSection{data.Summary, data.Sections["summary"]} {
		if summary.shown() {
			r.paragraphs("Summary", summary.Content)
		}
	}
	for _, section := range reactiveSections {
		r.reactiveItems(section[0], section[1], data.Sections[section[0]])
	}
	older, _ := decodeLoosely[reactiveCustom](text)
	for _, key := range slices.Sorted(maps.Keys(older.Sections.Custom)) {
		data.CustomSections = append(data.CustomSections, older.Sections.Custom[key])
	}
	for _, section := range data.CustomSections {
		r.reactiveItems("", cmp.Or(section.Name, section.Title, "Other"), section)
	}
	return r.String(), true
}

func (r *plainResume) reactiveItems(key, heading string, section reactiveSection) {
	r.section(heading)
	for _, item := range section.shownItems() {
		switch key {
		case "skills", "interests":
			r.line(joinFilled(": ", item.Name, strings.Join(item.Keywords, ", ")))
		case "languages":
			r.line(joinFilled(": ", cmp.Or(item.Language, item.Name), cmp.Or(item.Fluency, item.Description)))
		default:
			r.entry(resumeEntry{
				position: item.Position, employer: cmp.Or(item.Company, item.Organization),
				qualification: cmp.Or(item.StudyType, item.Degree), subject: item.Area, school: cmp.Or(item.Institution, item.School),
				name: cmp.Or(item.Name, item.Title), detail: cmp.Or(item.Issuer, item.Awarder, item.Publisher),
				place: item.Location, dates: cmp.Or(item.Date, item.Period),
				points: []string{item.Description, item.Summary, strings.Join(item.Keywords, ", ")},
			})
		}
	}
}
