package kit

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// jsonResume follows the schema of jsonresume.org, which allows further members: what it has no place for goes in other.
type jsonResume struct {
	Basics       jsonBasics         `json:"basics"`
	Work         []jsonEntry        `json:"work,omitempty"`
	Volunteer    []jsonEntry        `json:"volunteer,omitempty"`
	Projects     []jsonEntry        `json:"projects,omitempty"`
	Education    []jsonEntry        `json:"education,omitempty"`
	Certificates []jsonEntry        `json:"certificates,omitempty"`
	Skills       []jsonEntry        `json:"skills,omitempty"`
	Languages    []jsonEntry        `json:"languages,omitempty"`
	Other        []job.OtherSection `json:"other,omitempty"`
}

type jsonBasics struct {
	Name     string `json:"name,omitempty"`
	Label    string `json:"label,omitempty"`
	Email    string `json:"email,omitempty"`
	Phone    string `json:"phone,omitempty"`
	Summary  string `json:"summary,omitempty"`
	Location struct {
		Address string `json:"address,omitempty"`
		City    string `json:"city,omitempty"`
	} `json:"location,omitzero"`
	Profiles []jsonEntry `json:"profiles,omitempty"`
}

// jsonEntry has the members of every list's entries.
type jsonEntry struct {
	Name         string   `json:"name,omitempty"`
	Organization string   `json:"organization,omitempty"`
	Institution  string   `json:"institution,omitempty"`
	Position     string   `json:"position,omitempty"`
	StudyType    string   `json:"studyType,omitempty"`
	Area         string   `json:"area,omitempty"`
	Location     string   `json:"location,omitempty"`
	Description  string   `json:"description,omitempty"`
	StartDate    string   `json:"startDate,omitempty"`
	EndDate      string   `json:"endDate,omitempty"`
	Summary      string   `json:"summary,omitempty"`
	Highlights   []string `json:"highlights,omitempty"`
	Courses      []string `json:"courses,omitempty"`
	Keywords     []string `json:"keywords,omitempty"`
	Language     string   `json:"language,omitempty"`
	URL          string   `json:"url,omitempty"`
}

func (e jsonEntry) during(dates job.Dates) jsonEntry {
	e.StartDate = dates.Start
	if !dates.Current {
		e.EndDate = dates.End
	}
	return e
}

// JSONResume writes a career in the JSON Resume format.
func JSONResume(c job.Career) ([]byte, error) {
	r := jsonResume{Basics: basicsOf(c), Other: slices.Concat(c.Other, c.Identity.Sections)}
	for _, role := range c.Roles {
		entry := jsonEntry{
			Position: role.Title, Location: role.Place, Description: role.Detail,
			Summary: strings.Join(role.Bullets[:role.Intro], " "), Highlights: role.Bullets[role.Intro:],
		}.during(role.Dates)
		if role.Kind == job.RoleVolunteer {
			entry.Organization = role.Employer
			r.Volunteer = append(r.Volunteer, entry)
		} else {
			entry.Name = role.Employer
			r.Work = append(r.Work, entry)
		}
	}
	for _, project := range c.Projects {
		r.Projects = append(r.Projects, jsonEntry{Name: project.Name, Highlights: project.Bullets}.during(project.Dates))
	}
	for _, e := range c.Education {
		entry := jsonEntry{Institution: e.School, StudyType: e.Title, Location: e.Place, Courses: e.Bullets}
		if !strings.Contains(e.Title, e.Subject) {
			entry.Area = e.Subject
		}
		r.Education = append(r.Education, entry.during(e.Dates))
	}
	for _, licence := range c.Licences {
		r.Certificates = append(r.Certificates, jsonEntry{Name: licence.Text})
	}
	for _, group := range c.Skills {
		r.Skills = append(r.Skills, jsonEntry{Name: group.Label, Keywords: group.Items})
	}
	for _, spoken := range c.Languages {
		r.Languages = append(r.Languages, jsonEntry{Language: spoken.Text})
	}
	if len(c.Identity.Details) > 0 {
		r.Other = append(r.Other, job.OtherSection{Lines: c.Identity.Details})
	}
	body, err := json.MarshalIndent(r, "", "  ")
	return append(body, '\n'), err
}

func basicsOf(c job.Career) jsonBasics {
	who := c.Identity
	basics := jsonBasics{
		Name: joined(", ", who.Name, who.Letters), Label: c.Headline, Summary: joined("\n", c.Objective, c.Summary),
		Email: cmp.Or(who.Emails...), Phone: cmp.Or(who.Phones...),
	}
	basics.Location.City = who.Place
	if who.Address != who.Place {
		basics.Location.Address = who.Address
	}
	for _, link := range who.Links {
		if !strings.Contains(link, "://") {
			link = "https://" + link
		}
		basics.Profiles = append(basics.Profiles, jsonEntry{URL: link})
	}
	return basics
}
