package resume

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// exported is a career in the schema of jsonresume.org. The schema allows further keys: objective and other hold
// what it has no place for.
type exported struct {
	Schema       string          `json:"$schema"`
	Basics       exportedBasics  `json:"basics"`
	Work         []exportedEntry `json:"work,omitempty"`
	Volunteer    []exportedEntry `json:"volunteer,omitempty"`
	Education    []exportedEntry `json:"education,omitempty"`
	Certificates []exportedEntry `json:"certificates,omitempty"`
	Skills       []exportedEntry `json:"skills,omitempty"`
	Languages    []exportedEntry `json:"languages,omitempty"`
	Projects     []exportedEntry `json:"projects,omitempty"`

	Other []job.OtherSection `json:"other,omitempty"`
}

type exportedBasics struct {
	Name      string           `json:"name,omitempty"`
	Label     string           `json:"label,omitempty"`
	Email     string           `json:"email,omitempty"`
	Phone     string           `json:"phone,omitempty"`
	Objective string           `json:"objective,omitempty"`
	Summary   string           `json:"summary,omitempty"`
	Location  exportedLocation `json:"location,omitzero"`
	Profiles  []exportedEntry  `json:"profiles,omitempty"`
}

type exportedLocation struct {
	Address     string `json:"address,omitempty"`
	City        string `json:"city,omitempty"`
	Region      string `json:"region,omitempty"`
	CountryCode string `json:"countryCode,omitempty"`
}

// exportedEntry has the keys of all the schema's lists.
type exportedEntry struct {
	Name         string   `json:"name,omitempty"`
	Organization string   `json:"organization,omitempty"`
	Position     string   `json:"position,omitempty"`
	Institution  string   `json:"institution,omitempty"`
	StudyType    string   `json:"studyType,omitempty"`
	Area         string   `json:"area,omitempty"`
	Language     string   `json:"language,omitempty"`
	Fluency      string   `json:"fluency,omitempty"`
	URL          string   `json:"url,omitempty"`
	Location     string   `json:"location,omitempty"`
	StartDate    string   `json:"startDate,omitempty"`
	EndDate      string   `json:"endDate,omitempty"`
	Description  string   `json:"description,omitempty"`
	Highlights   []string `json:"highlights,omitempty"`
	Courses      []string `json:"courses,omitempty"`
	Keywords     []string `json:"keywords,omitempty"`
}

// JSONResume writes a career as JSON Resume. Personal details, such as a date of birth, have no place in it.
func JSONResume(c job.Career) ([]byte, error) {
	out := exported{
		Schema: "https://raw.githubusercontent.com/jsonresume/resume-schema/v1.0.0/schema.json",
		Basics: basicsOf(c), Other: c.Other,
	}
	for _, role := range c.Roles {
		entry := exportedEntry{
			Position: role.Title, Location: role.Place, Description: role.Detail,
			StartDate: role.Dates.Start, EndDate: role.Dates.End, Highlights: role.Bullets,
		}
		if role.Kind == job.RoleVolunteer {
			entry.Organization = role.Employer
			out.Volunteer = append(out.Volunteer, entry)
		} else {
			entry.Name = role.Employer
			out.Work = append(out.Work, entry)
		}
	}
	for _, e := range c.Education {
		out.Education = append(out.Education, exportedEntry{
			Institution: e.School, StudyType: e.Title, Area: e.Subject, Location: e.Place,
			StartDate: e.Dates.Start, EndDate: e.Dates.End, Courses: e.Bullets,
		})
	}
	for _, licence := range c.Licences {
		out.Certificates = append(out.Certificates, exportedEntry{Name: licence.Text})
	}
	for _, group := range c.Skills {
		out.Skills = append(out.Skills, exportedEntry{Name: group.Label, Keywords: group.Items})
	}
	for _, spoken := range c.Languages {
		out.Languages = append(out.Languages, exportedEntry{Language: cmp.Or(spoken.Name, spoken.Text), Fluency: string(spoken.Level)})
	}
	for _, project := range c.Projects {
		out.Projects = append(out.Projects, exportedEntry{
			Name: project.Name, StartDate: project.Dates.Start, EndDate: project.Dates.End, Highlights: project.Bullets,
		})
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(out)
	return text.Bytes(), err
}

func basicsOf(c job.Career) exportedBasics {
	identity := c.Identity
	basics := exportedBasics{
		Name: joinFilled(", ", identity.Name, identity.Letters), Label: c.Headline, Objective: c.Objective, Summary: c.Summary,
		Phone: strings.Join(identity.Phones, ", "),
	}
	if len(identity.Emails) > 0 {
		basics.Email = identity.Emails[0]
	}
	if identity.Address != identity.Place {
		town, _, _ := strings.Cut(identity.Place, ",")
		street, _, _ := strings.Cut(identity.Address, cmp.Or(town, "\n"))
		basics.Location.Address = trim(street)
	}
	if places := place.Parse(identity.Place); len(places) > 0 {
		basics.Location.City = places[0].City
		basics.Location.Region = places[0].Region
		basics.Location.CountryCode = places[0].Country
	}
	for _, link := range identity.Links {
		if !strings.Contains(link, "://") {
			link = "https://" + link
		}
		basics.Profiles = append(basics.Profiles, exportedEntry{URL: link})
	}
	return basics
}
