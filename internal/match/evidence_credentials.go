package match

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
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

// isLegal reports whether the law keeps a job from those who lack a licence, and it is not earned in a few days.
func isLegal(licence string) bool {
	return licence != "" && !normalize.Everyday(licence) && !normalize.Voluntary(licence)
}

func (p *Person) findLicence(ask *job.Ask, code language.Code) finding {
	legal := len(ask.Options) > 0 && !ask.Open && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !isLegal(o.Name) })
	var elsewhere *heldLicence
	for i := range ask.Options {
		option := &ask.Options[i]
		if option.Name == "" {
			if line, ok := p.certificateLine(option, code); ok {
				return finding{credit: 1, shown: option.Text, proofs: []proof{line}}
			}
			continue
		}
		for _, held := range p.credentials.covering(option.Name) {
			if held.validIn(ask.Places) || !isLegal(option.Name) {
				return finding{credit: 1, shown: option.Name, quote: &held.line}
			}
			elsewhere = &held
		}
	}
	f := finding{certainty: 0.3}
	everyday := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return normalize.Everyday(o.Name) })
	switch {
	case elsewhere != nil:
		f = finding{credit: creditRival, certainty: 1, quote: &elsewhere.line, contradicted: !ask.Open, knockOut: legal}
		f.note = message.New("the licence is valid in %s", cmp.Or(elsewhere.places[0].Region, place.CountryName(elsewhere.places[0].Country)))
	case len(ask.Options) == 0:
		// "A current state licence" is that of the job's own profession.
		if at := slices.IndexFunc(p.credentials.licences, func(held heldLicence) bool { return isLegal(held.name) }); at >= 0 {
			f = finding{credit: 1, quote: &p.credentials.licences[at].line}
		}
	case p.credentials.listsLicences && !everyday && !ask.Open:
		f = finding{certainty: 1, knockOut: legal}
	}
	return f
}

// validIn reports whether the licence may be one of these states. One whose state is not given may be any.
func (held *heldLicence) validIn(states []job.Place) bool {
	if len(states) == 0 || len(held.places) == 0 {
		return true
	}
	return slices.ContainsFunc(states, func(state job.Place) bool {
		return slices.ContainsFunc(held.places, func(valid job.Place) bool { return place.Holds(valid, state) })
	})
}

// certificateLine looks for a licence that no vocabulary knows, by its words, where a resume lists such things.
func (p *Person) certificateLine(option *job.Option, code language.Code) (proof, bool) {
	for _, found := range bestFirst(p.proofsOfTerms(option.Terms, code)) {
		line := &p.lines[found.line]
		listed := !p.hasResume() || line.source.Part == job.PartLicences || p.isCourse(line.source)
		if listed && found.credit >= shownFrom*line.worth {
			return found, true
		}
	}
	return proof{}, false
}

// isCourse reports whether a line is of training that is no degree. A degree in psychology is no licence to practise it.
func (p *Person) isCourse(source Source) bool {
	if source.Part != job.PartEducation {
		return false
	}
	degree := p.profile.Career.Education[source.Index].Degree
	return degree == "" || degree == job.DegreeAssociate
}

func (p *Person) findLanguage(ask *job.Ask) finding {
	var best finding
	if p.credentials.listsLanguages {
		best.certainty = 1
	} else if p.hasResume() && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.Name == language.English.Name() }) {
		best.certainty = 0.7
	}
	for _, option := range ask.Options {
		held := p.credentials.language(option.Name)
		if held == nil {
			continue
		}
		f := finding{credit: 1, certainty: 1, shown: option.Name, quote: &held.line}
		switch {
		case held.line.text == "":
			f.note = message.New("the resume is written in %s", option.Name)
		case ask.Open:
		case held.level == job.FluencyBasic:
			f.credit = 0.2
			f.contradicted = true
		case held.level == job.FluencyIntermediate:
			f.credit = creditUndated
		}
		if f.credit > best.credit {
			best = f
		}
	}
	return best
}
