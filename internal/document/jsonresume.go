package document

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// jsonResume is the part of the jsonresume.org schema that says what a person can do.
type jsonResume struct {
	Basics *struct {
		Name, Label, Email, Phone, Summary string
		Location                           struct{ City, Region, CountryCode string }
	}
	Work, Volunteer, Projects []jsonEntry
	Education                 []jsonEntry
	Skills, Certificates      []jsonEntry
	Languages                 []struct{ Language, Fluency string }
}

type jsonEntry struct {
	Name, Company, Organization, Institution, Issuer, Position, StudyType, Area string
	Location, StartDate, EndDate, Summary, Description                          string
	Highlights, Keywords, Courses                                               []string
}

// jsonResumeText lays a JSON Resume out as a plain resume, so that one reader serves every format.
func jsonResumeText(text string) (string, bool) {
	var r jsonResume
	var mistyped *json.UnmarshalTypeError
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return "", false
	}
	if err := json.Unmarshal([]byte(text), &r); err != nil && !errors.As(err, &mistyped) || r.Basics == nil && len(r.Work) == 0 {
		return "", false
	}
	var lines []string
	add := func(separator string, parts ...string) {
		if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) > 0 {
			lines = append(lines, strings.Join(parts, separator))
		}
	}
	if b := r.Basics; b != nil {
		add("\n", b.Name, b.Label)
		add(", ", b.Location.City, b.Location.Region, b.Location.CountryCode)
		add(Apart, b.Email, b.Phone)
		if b.Summary != "" {
			add("\n", "Summary", b.Summary)
		}
	}
	for i, entries := range [][]jsonEntry{r.Work, r.Volunteer, r.Projects, r.Education, r.Certificates} {
		for n, e := range entries {
			if n == 0 {
				add("", []string{"Experience", "Volunteering", "Projects", "Education", "Certifications"}[i])
			}
			dates := ""
			if e.StartDate != "" {
				dates = month(e.StartDate) + " – " + cmp.Or(month(e.EndDate), "Present")
			}
			add(Apart, e.Position, e.StudyType, e.Area, e.Name, e.Company, e.Organization, e.Institution, e.Issuer, e.Location, dates)
			for _, point := range slices.Concat([]string{e.Summary, e.Description}, e.Highlights, []string{strings.Join(slices.Concat(e.Keywords, e.Courses), ", ")}) {
				if point != "" {
					add("", "- ", point)
				}
			}
		}
	}
	for n, e := range r.Skills {
		if n == 0 {
			add("", "Skills")
		}
		add(": ", e.Name, strings.Join(e.Keywords, ", "))
	}
	for n, l := range r.Languages {
		if n == 0 {
			add("", "Languages")
		}
		add(": ", l.Language, l.Fluency)
	}
	return strings.Join(lines, "\n"), true
}

func month(date string) string { return date[:min(len(date), len("2006-01"))] }
