package match

import (
	"slices"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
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
	p.code = languageOf(profile)
	if profile.Career != nil {
		p.addCareer(profile.Career)
	}
	p.addProfile()
	p.credentials = p.readCredentials()
	p.work = newWorkHistory(profile, now)
	return p
}

// languageOf gives the language that a person writes in. It must be one: "no" denies in English, and means "in the" in Portuguese.
func languageOf(p job.Profile) language.Code {
	lines := slices.Concat([]string{p.Summary}, p.TargetTitles, p.Skills)
	if p.Career != nil {
		if p.Career.Language != "" {
			return language.Code(p.Career.Language)
		}
		lines = []string{p.Career.Summary}
		for _, role := range p.Career.Roles {
			lines = append(append(lines, role.Title), role.Bullets...)
		}
	}
	return requirement.LikeliestLanguage(lines...)
}

func (p *Person) hasResume() bool { return p.profile.Career != nil }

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
