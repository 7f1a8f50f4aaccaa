package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/place"
)

// credentials are a person's licences and spoken languages, each with the words that say so.
type credentials struct {
	licences  []heldLicence
	languages []heldLanguage
	// listsLicences and listsLanguages say that the person has named theirs, and so can be said to lack another.
	listsLicences, listsLanguages bool
}

type heldLicence struct {
	name string
	// places are where it is valid; none when the person does not say.
	places []job.Place
	line   evidenceLine
}

type heldLanguage struct {
	name  string
	level job.Fluency
	line  evidenceLine
}

func (p *Person) readCredentials() credentials {
	c := credentials{listsLicences: p.hasResume() || len(p.profile.Credentials) > 0, listsLanguages: len(p.profile.Languages) > 0}
	if p.hasResume() {
		c.addCareer(p.profile.Career)
		// People also list a licence among their skills or their courses. The words are those that the line claims.
		for _, line := range p.lines {
			if line.source.Part == job.PartSkills || p.isCourse(line.source) && line.source.Bullet == TitleLine {
				c.addLicences(normalize.Licences(strings.Join(line.words, " ")), line, nil)
			}
		}
	}
	for _, text := range p.profile.Credentials {
		c.addLicences(append(normalize.Licences(text), text), evidenceLine{text: text}, nil)
	}
	if !p.hasResume() {
		// Nobody seeks work as a registered nurse without being one, unless their resume shows otherwise.
		for _, title := range p.profile.TargetTitles {
			c.addLicences(normalize.LicencesOfTitle(title), evidenceLine{text: title}, nil)
		}
		for _, entry := range p.profile.Skills {
			c.addLicences(normalize.Licences(entry), evidenceLine{text: entry}, nil)
		}
	}
	var validIn []job.Place
	for _, text := range p.profile.LicensedIn {
		validIn = append(validIn, statesOf(text)...)
	}
	for i := range c.licences {
		c.licences[i].places = slices.Concat(c.licences[i].places, validIn)
	}
	for _, text := range p.profile.Languages {
		if name := normalize.Language(text); c.language(name) == nil {
			c.languages = append(c.languages, heldLanguage{name: name, line: evidenceLine{text: text}})
		}
	}
	return c
}

// addCareer takes licences from their own section and from the titles held, never from a duty: to assist the RN is not to be one.
func (c *credentials) addCareer(career *job.Career) {
	var notHeld []string
	for i, licence := range career.Licences {
		if licence.NotHeld {
			notHeld = append(notHeld, licence.Names...)
			continue
		}
		c.addLicences(licence.Names, evidenceLine{text: licence.Text, source: Source{job.PartLicences, i, TitleLine}}, statesOf(licence.Region))
	}
	for i, role := range career.Roles {
		if role.IsWork() && role.Kind != job.RoleStudent {
			names := slices.DeleteFunc(normalize.LicencesOfTitle(role.Title), func(name string) bool { return slices.Contains(notHeld, name) })
			c.addLicences(names, evidenceLine{text: role.Title, source: Source{job.PartExperience, i, TitleLine}}, nil)
		}
	}
	for i, spoken := range career.Languages {
		line := evidenceLine{text: spoken.Text, source: Source{job.PartLanguages, i, TitleLine}}
		c.languages = append(c.languages, heldLanguage{spoken.Name, spoken.Level, line})
		c.listsLanguages = true
	}
	if name := language.Code(career.Language).Name(); name != "" && c.language(name) == nil {
		c.languages = append(c.languages, heldLanguage{name: name})
	}
}

// addLicences adds those that are not yet known, or not with their state.
func (c *credentials) addLicences(names []string, line evidenceLine, places []job.Place) {
	for _, name := range names {
		if len(places) > 0 || !slices.ContainsFunc(c.licences, func(held heldLicence) bool { return held.name == name }) {
			c.licences = append(c.licences, heldLicence{name, places, line})
		}
	}
}

// statesOf reads where a licence is valid. "New York" and "Washington" are the states.
func statesOf(text string) []job.Place {
	var places []job.Place
	for _, p := range place.Parse(text) {
		places = append(places, job.Place{Region: p.Region, Country: p.Country}, job.Place{Region: p.City, Country: p.Country})
		if p.City == "" {
			places = places[:len(places)-1]
		}
	}
	return places
}

// covering gives the person's licences that will do for one that is needed.
func (c *credentials) covering(needed string) []heldLicence {
	return slices.DeleteFunc(slices.Clone(c.licences), func(held heldLicence) bool {
		return !strings.EqualFold(held.name, needed) && !normalize.Covers(held.name, needed)
	})
}

func (c *credentials) language(name string) *heldLanguage {
	at := slices.IndexFunc(c.languages, func(held heldLanguage) bool { return strings.EqualFold(held.name, name) })
	if at < 0 {
		return nil
	}
	return &c.languages[at]
}
