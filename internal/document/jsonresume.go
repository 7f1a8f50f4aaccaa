package document

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonResume is the schema of jsonresume.org.
type jsonResume struct {
	Basics *struct {
		Name, Label, Email, Phone, URL, Website, Summary string
		// Objective is not in the schema, which allows further keys. jobsift's own export writes it.
		Objective string
		Location  struct{ Address, City, Region, CountryCode string }
		Profiles  []struct{ URL string }
	}
	Work, Volunteer, Education, Projects, Certificates []jsonEntry
	Awards, Publications, Skills, Interests            []jsonEntry
	Languages                                          []struct{ Language, Fluency string }
	// Other holds the sections of jobsift's own export that the schema has no place for.
	Other []struct {
		Heading string
		Lines   []string
	}
}

type jsonEntry struct {
	Name, Title, Company, Organization, Position, Location string
	Institution, StudyType, Area, Score                    string
	Issuer, Awarder, Publisher                             string
	StartDate, EndDate, Date, ReleaseDate                  string
	Summary, Description                                   string
	Highlights, Keywords, Courses                          []string
}

func (e jsonEntry) common() resumeEntry {
	lists := strings.Join(slices.Concat(e.Keywords, e.Courses), ", ")
	return resumeEntry{
		place:  e.Location,
		dates:  period(e.StartDate, cmp.Or(e.EndDate, e.Date, e.ReleaseDate)),
		points: slices.Concat([]string{e.Summary, e.Description}, e.Highlights, []string{lists}),
	}
}

// decodeLoosely reads a JSON object and passes over values of another type than expected, which these files often hold.
func decodeLoosely[T any](text string) (decoded T, ok bool) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return decoded, false
	}
	var mistyped *json.UnmarshalTypeError
	err := json.Unmarshal([]byte(StandardJSON(text)), &decoded)
	return decoded, err == nil || errors.As(err, &mistyped)
}

func jsonResumeText(text string) (string, bool) {
	data, ok := decodeLoosely[jsonResume](text)
	if !ok || data.Basics == nil && len(data.Work) == 0 {
		return "", false
	}
	var r plainResume
	if b := data.Basics; b != nil {
		contacts := []string{b.Email, b.Phone, b.URL, b.Website}
		for _, profile := range b.Profiles {
			contacts = append(contacts, profile.URL)
		}
		address := joinFilled(", ", b.Location.Address, b.Location.City, b.Location.Region, b.Location.CountryCode)
		r.person(b.Name, b.Label, address, contacts...)
		r.paragraphs("Objective", b.Objective)
		r.paragraphs("Summary", b.Summary)
	}
	r.jsonRoles("Experience", data.Work)
	r.jsonRoles("Volunteering", data.Volunteer)
	r.section("Education")
	for _, e := range data.Education {
		entry := e.common()
		entry.qualification = e.StudyType
		entry.subject = e.Area
		entry.school = e.Institution
		r.entry(entry)
	}
	r.jsonNamed("Projects", data.Projects)
	r.jsonNamed("Certifications", data.Certificates)
	r.jsonLists("Skills", data.Skills)
	r.section("Languages")
	for _, l := range data.Languages {
		r.line(joinFilled(": ", l.Language, l.Fluency))
	}
	r.jsonNamed("Awards", data.Awards)
	r.jsonNamed("Publications", data.Publications)
	r.jsonLists("Interests", data.Interests)
	for _, section := range data.Other {
		r.paragraphs(cmp.Or(section.Heading, "Other"), strings.Join(section.Lines, "\n"))
	}
	return r.String(), true
}

func (r *plainResume) jsonRoles(heading string, entries []jsonEntry) {
	r.section(heading)
	for _, e := range entries {
		entry := e.common()
		entry.position = e.Position
		entry.employer = cmp.Or(e.Name, e.Company, e.Organization)
		r.entry(entry)
	}
}

func (r *plainResume) jsonNamed(heading string, entries []jsonEntry) {
	r.section(heading)
	for _, e := range entries {
		entry := e.common()
		entry.name = cmp.Or(e.Name, e.Title)
		entry.detail = cmp.Or(e.Issuer, e.Awarder, e.Publisher)
		r.entry(entry)
	}
}

func (r *plainResume) jsonLists(heading string, entries []jsonEntry) {
	r.section(heading)
	for _, e := range entries {
		r.line(joinFilled(": ", e.Name, strings.Join(e.Keywords, ", ")))
	}
}

// StandardJSON takes out the comments and last commas that editors allow in JSON.
// Any other fault stays for the standard parser to name.
func StandardJSON(text string) string {
	// hujson recurses without a limit.
	if strings.Count(text, "[")+strings.Count(text, "{") < 1000 {
		if standard, err := hujson.Standardize([]byte(text + "\n")); err == nil {
			return string(standard)
		}
	}
	return text
}
