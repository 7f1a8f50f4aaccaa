package match

import (
	"slices"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/requirement"
)

// How much a line proves, by where it stands. A line of a current role proves 1.
const (
	proofOldRole = 0.75
	proofSummary = 0.85
	proofProject = 0.85
	proofListed  = 0.85
	proofStudied = 0.75
	proofOther   = 0.7
	// proofImplied scales a skill that another shows, as PostgreSQL shows SQL.
	proofImplied = 0.95
)

// A role proves less from recentYears after its end, down to proofOldRole at oldYears.
const recentYears, oldYears = 2, 10

// noRole is the role of a line that stands outside any.
const noRole = -1

// Person is what someone can show: their career where the profile has one, and what the profile itself says.
// It is safe for concurrent use.
type Person struct {
	profile job.Profile
	now     time.Time
	code    language.Code
	lines   []evidenceLine
	// skills gives the lines that show each skill, by name or through a narrower one; denials, the line that denies it.
	skills  map[string][]proof
	denials map[string]int
	// mentioned holds every skill that the resume names, claimed or not.
	mentioned map[string]bool
	// terms holds a termIndex for each language that requirements have come in.
	terms       sync.Map
	credentials credentials
	work        workHistory
}

// evidenceLine is a line that can be quoted.
type evidenceLine struct {
	statement
	text   string
	source Source
	role   int
	worth  float64
	// listed marks an entry of a list of skills.
	listed bool
}

// proof is a line, and how well it shows something, from 0 to 1.
type proof struct {
	line   int
	credit float64
}

// NewPerson prepares a person for any number of jobs. For a resume alone, pass job.Profile{Career: &career}.
func NewPerson(profile job.Profile, now time.Time) *Person {
	p := &Person{profile: profile, now: now, skills: map[string][]proof{}, denials: map[string]int{}, mentioned: map[string]bool{}}
	if profile.Career != nil {
		p.code = language.Code(profile.Career.Language)
		p.addCareer(profile.Career)
	}
	p.addProfile()
	p.credentials = p.readCredentials()
	p.work = newWorkHistory(profile, now)
	return p
}

func (p *Person) hasResume() bool { return p.profile.Career != nil }

func (p *Person) addCareer(c *job.Career) {
	for i, role := range c.Roles {
		if role.Kind != job.RoleBreak {
			p.addRole(i, role)
		}
	}
	p.addEntry(evidenceLine{text: c.Headline, role: noRole, worth: proofSummary, source: Source{Bullet: TitleLine}})
	for _, s := range evidenceWords.In(p.code).Scan(c.Summary, nil) {
		p.addProse(evidenceLine{text: s.Text(0, len(s.Tokens)), role: noRole, worth: proofSummary, source: Source{Part: job.PartSummary}})
	}
	for i, project := range c.Projects {
		p.addSection(job.PartProjects, i, proofProject, project.Name, project.Bullets)
	}
	for i, group := range c.Skills {
		for n, entry := range group.Items {
			if !evidenceWords.In(p.code).Has("unlearnt", group.Label) {
				p.addEntry(evidenceLine{text: entry, role: noRole, worth: proofListed, listed: true, source: Source{job.PartSkills, i, n}})
			}
		}
	}
	for i, licence := range c.Licences {
		if !licence.NotHeld {
			p.addSection(job.PartLicences, i, proofListed, licence.Text, nil)
		}
	}
	for i, education := range c.Education {
		p.addSection(job.PartEducation, i, proofStudied, education.Title, education.Bullets)
	}
	for i, section := range c.Other {
		if !evidenceWords.In(p.code).Has("pastime", section.Heading) {
			p.addSection(job.PartOther, i, proofOther, "", section.Lines)
		}
	}
}

func (p *Person) addRole(index int, role job.Role) {
	line := evidenceLine{role: index, worth: p.recency(role), source: Source{job.PartExperience, index, TitleLine}}
	for _, heading := range []string{role.Title, role.Detail} {
		line.text = heading
		p.addEntry(line)
	}
	for n, bullet := range role.Bullets {
		line.text = bullet
		line.source.Bullet = n
		p.addProse(line)
	}
}

func (p *Person) recency(role job.Role) float64 {
	_, last := role.Dates.Months(p.now)
	if last == 0 {
		return proofSummary
	}
	ago := float64(job.MonthNumber(p.now)-last) / 12
	return 1 - (1-proofOldRole)*min(1, max(0, ago-recentYears)/(oldYears-recentYears))
}

func (p *Person) addSection(part job.Part, index int, worth float64, title string, lines []string) {
	line := evidenceLine{text: title, role: noRole, worth: worth, source: Source{part, index, TitleLine}}
	p.addProse(line)
	for n, text := range lines {
		line.text = text
		line.source.Bullet = n
		p.addProse(line)
	}
}

// addProfile adds what the profile says. Beside a resume, that is only the skills that the person added: the titles are wishes.
func (p *Person) addProfile() {
	line := evidenceLine{role: noRole, worth: 1, listed: true}
	for _, entry := range p.profile.Skills {
		names := skill.Resolve(entry)
		fromResume := len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !p.mentioned[name] && p.skills[name] == nil })
		if !p.hasResume() || !fromResume && !slices.ContainsFunc(p.lines, func(l evidenceLine) bool { return l.text == entry }) {
			line.text = entry
			p.addEntry(line)
		}
	}
	if p.hasResume() {
		return
	}
	line = evidenceLine{role: noRole, worth: proofSummary}
	for _, entry := range slices.Concat(p.profile.TargetTitles, p.profile.Credentials) {
		line.text = entry
		p.addEntry(line)
	}
	line.source.Part = job.PartSummary
	for _, s := range evidenceWords.In(p.code).Scan(p.profile.Summary, nil) {
		line.text = s.Text(0, len(s.Tokens))
		p.addProse(line)
	}
}

func (p *Person) addProse(line evidenceLine) {
	line.statement = readStatement(p.code, line.text, skill.FindIn(line.text, p.code))
	p.add(line)
}

// addEntry adds a title or an entry of a list, where "Go" can only be the language.
func (p *Person) addEntry(line evidenceLine) {
	mentions := skill.FindIn(line.text, p.code)
	for _, name := range skill.Resolve(line.text) {
		if !slices.ContainsFunc(mentions, func(m skill.Mention) bool { return m.Name == name }) {
			mentions = append(mentions, skill.Mention{Name: name, End: len(line.text)})
		}
	}
	line.statement = readStatement(p.code, line.text, mentions)
	p.add(line)
}

func (p *Person) add(line evidenceLine) {
	if line.text == "" {
		return
	}
	index := len(p.lines)
	for _, name := range line.mentioned {
		p.mentioned[name] = true
	}
	for _, name := range line.denied {
		p.denials[name] = index
	}
	for _, name := range line.skills {
		p.skills[name] = append(p.skills[name], proof{index, line.worth})
		for _, broader := range skill.Implied(name) {
			p.skills[broader] = append(p.skills[broader], proof{index, proofImplied * line.worth})
			line.ideas = append(line.ideas, termsOfSkill(broader)...)
		}
		line.ideas = append(line.ideas, termsOfSkill(name)...)
	}
	p.lines = append(p.lines, line)
}

var skillTerms sync.Map

// termsOfSkill gives the terms of a skill's English name, so that PostgreSQL shows "relational databases" in any wording.
func termsOfSkill(name string) []string {
	known, _ := skillTerms.Load(name)
	if terms, ok := known.([]string); ok {
		return terms
	}
	st := readStatement(language.English, name, nil)
	terms := st.ideas
	for _, word := range st.words {
		terms = append(terms, requirement.Term(language.English, word))
	}
	skillTerms.Store(name, terms)
	return terms
}

// termIndex gives the lines that hold each term, in ascending order.
type termIndex map[string][]int

// termsIn indexes the person's words by the stems of a posting's language, so that equal words always meet.
func (p *Person) termsIn(code language.Code) termIndex {
	known, _ := p.terms.Load(code)
	if index, ok := known.(termIndex); ok {
		return index
	}
	index := termIndex{}
	for i, line := range p.lines {
		terms := slices.Clone(line.ideas)
		for _, word := range line.words {
			terms = append(terms, requirement.Term(code, word))
		}
		slices.Sort(terms)
		for _, term := range slices.Compact(terms) {
			index[term] = append(index[term], i)
		}
	}
	p.terms.Store(code, index)
	return index
}
