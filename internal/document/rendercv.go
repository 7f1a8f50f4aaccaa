package document

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// renderCV is the input file of RenderCV. Its sections have any titles, so they are read in the file's order.
type renderCV struct {
	CV struct {
		Name, Headline, Label, Location string
		Email, Phone, Website           yaml.Node
		SocialNetworks                  []struct{ Network, Username string } `yaml:"social_networks"`
		Sections                        yaml.Node
	}
}

// renderCVEntry has the keys of all its kinds of entry.
type renderCVEntry struct {
	Company, Position, Institution, Area, Degree string
	Name, Title, Journal, Location, Summary      string
	Label, Details, Bullet, Number, Date         string
	ReversedNumber                               string `yaml:"reversed_number"`
	StartDate                                    string `yaml:"start_date"`
	EndDate                                      string `yaml:"end_date"`
	Highlights                                   []string
}

var profilePages = map[string]string{
	"LinkedIn": "https://linkedin.com/in/", "GitHub": "https://github.com/", "GitLab": "https://gitlab.com/",
	"ORCID": "https://orcid.org/",
}

func renderCVText(text string) (string, bool) {
	var data renderCV
	if !strings.Contains("\n"+text, "\ncv:") || yaml.Unmarshal([]byte(text), &data) != nil || data.CV.Sections.Kind != yaml.MappingNode {
		return "", false
	}
	cv := data.CV
	var contacts []string
	for _, oneOrMore := range []yaml.Node{cv.Email, cv.Phone, cv.Website} {
		for _, contact := range append(oneOrMore.Content, &oneOrMore) {
			contacts = append(contacts, strings.TrimPrefix(contact.Value, "tel:"))
		}
	}
	for _, account := range cv.SocialNetworks {
		if page := profilePages[account.Network]; page != "" {
			contacts = append(contacts, page+account.Username)
		}
	}
	var r plainResume
	r.person(cv.Name, cmp.Or(cv.Headline, cv.Label), cv.Location, contacts...)
	for i := 0; i+1 < len(cv.Sections.Content); i += 2 {
		r.section(strings.ReplaceAll(cv.Sections.Content[i].Value, "_", " "))
		for _, item := range cv.Sections.Content[i+1].Content {
			r.renderCVEntry(item)
		}
	}
	return r.String(), true
}

func (r *plainResume) renderCVEntry(item *yaml.Node) {
	if item.Kind == yaml.ScalarNode {
		r.line(item.Value)
		return
	}
	var e renderCVEntry
	// A value of another type than expected leaves its own field empty, and the others are read.
	_ = item.Decode(&e)
	r.line(joinFilled(": ", e.Label, e.Details))
	r.entry(resumeEntry{
		position: e.Position, employer: e.Company,
		qualification: e.Degree, subject: e.Area, school: e.Institution,
		name: cmp.Or(e.Name, e.Title), detail: e.Journal,
		place: e.Location, dates: cmp.Or(period("", e.Date), period(e.StartDate, e.EndDate)),
		points: append([]string{e.Summary, e.Bullet, e.Number, e.ReversedNumber}, e.Highlights...),
	})
}
