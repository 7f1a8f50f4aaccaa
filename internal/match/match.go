package match

import (
	"math"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
)

// The weights of the factors. One that the profile gives no ground for is left out, and the rest are scaled to 100.
const (
	weightWork   = 45.0
	weightSkills = 20.0
	weightLevel  = 15.0
	weightPlace  = 15.0
	weightTerms  = 5.0
)

// unstated is the fit of what a posting leaves unsaid: just below a confirmed match, above a known compromise.
const unstated = 0.8

// Setting is what a verdict depends on besides the profile and the job.
type Setting struct {
	Now       time.Time
	Knowledge *occupation.Knowledge
	Rarity    Rarity
	// Marks are the jobs that the person has labelled.
	Marks []Mark
}

// Matcher judges jobs for one profile. It is safe for concurrent use.
type Matcher struct {
	profile job.Profile
	now     time.Time
	target  *occupation.Target
	skills  skillSet
	level   standing
	reach   reach
	terms   terms
	taste   taste
	held    holdings
	// scale turns a weight into points.
	scale float64
}

// Load reads the vocabularies that New needs. A short-lived process can have it done while it opens the store.
func Load() { occupation.Load() }

// New prepares a profile for judging.
func New(profile job.Profile, setting Setting) *Matcher {
	m := &Matcher{
		profile: profile, now: setting.Now, skills: newSkillSet(profile, setting.Rarity),
		level: newStanding(profile), held: newHoldings(profile), reach: newReach(profile), taste: newTaste(setting.Marks, setting.Rarity),
	}
	m.terms = newTerms(profile, m.reach.currency())
	if len(profile.TargetTitles) > 0 {
		m.target = occupation.NewTarget(profile.TargetTitles, m.skills.names, setting.Knowledge)
	}
	total := 0.0
	for _, f := range factors {
		if f.applies(m) {
			total += f.weight
		}
	}
	if total > 0 {
		m.scale = 100 / total
	}
	return m
}

// factor is one weighted part of the score. Its fit runs from 0 to 1, and it may also drop the job.
type factor struct {
	name    string
	weight  float64
	applies func(*Matcher) bool
	fit     func(*Matcher, *job.Job, *sheet) float64
}

// factors and then checks meet a job in the order of Gates.
var factors = []factor{
	{"line_of_work", weightWork, func(m *Matcher) bool { return m.target != nil }, (*Matcher).workFit},
	{"place", weightPlace, func(m *Matcher) bool { return m.reach.matters() }, (*Matcher).placeFit},
	{"level", weightLevel, func(m *Matcher) bool { return m.level.level != "" }, (*Matcher).levelFit},
	{"terms", weightTerms, func(m *Matcher) bool { return m.terms.matter() }, (*Matcher).termsFit},
	{"skills", weightSkills, func(m *Matcher) bool { return m.skills.matters() }, (*Matcher).skillsFit},
}

// adjustment adds or takes points after the factors, and may also drop the job.
type adjustment struct {
	name   string
	points func(*Matcher, *job.Job, *sheet) float64
}

var adjustments = []adjustment{
	{"requirements", (*Matcher).requirementPoints},
	{"vacancy", (*Matcher).vacancyPoints},
	{"your_labels", (*Matcher).tastePoints},
}

// Judge gives the whole verdict on a job. The description is searched only for the profile's own
// phrases; it may be empty when NeedsText is false.
func (m *Matcher) Judge(j *job.Job, description string) Verdict {
	s := sheet{verdict: &Verdict{}, phrases: m.skills.phrasesIn(j.Title, description)}
	s.verdict.Score = round(m.score(j, &s), 10)
	return *s.verdict
}

// Score is Judge without words or rounding. It stops at the first gate that drops the job.
func (m *Matcher) Score(j *job.Job, description string) (float64, Gate) {
	s := sheet{phrases: m.skills.phrasesIn(j.Title, description), hasty: true}
	return m.score(j, &s), s.gate
}

// Ceiling is the most that Score can give, whatever the description holds.
func (m *Matcher) Ceiling(j *job.Job) (float64, Gate) {
	s := sheet{phrases: allPhrases, hasty: true}
	return m.score(j, &s), s.gate
}

// Miss is Ceiling for a job that may be dropped: the score that it would have had, and how many gates stop it.
func (m *Matcher) Miss(j *job.Job) (score float64, first Gate, gates int) {
	var s sheet
	return m.score(j, &s), s.gate, s.drops
}

// NeedsText reports whether a description can change a score: only if the profile has skills that the vocabulary lacks.
func (m *Matcher) NeedsText() bool { return len(m.skills.phrases) > 0 }

// Warnings names what in the profile could not be used.
func (m *Matcher) Warnings() []string { return m.reach.warnings }

// score is the one scoring function: explanations are what it writes on the sheet as it goes.
func (m *Matcher) score(j *job.Job, s *sheet) float64 {
	if !j.ClosedAt.IsZero() {
		s.drop(GateClosed, "its board took it down on %s", date(j.ClosedAt))
	}
	total := 0.0
	if m.scale == 0 {
		total = s.factor("baseline", 100*unstated, 100)
	}
	for i := range factors {
		if f := &factors[i]; f.applies(m) && !s.over() {
			total += s.factor(f.name, f.fit(m, j, s)*f.weight*m.scale, f.weight*m.scale)
		}
	}
	for _, a := range adjustments {
		if !s.over() {
			s.room = 100 - total
			total += s.factor(a.name, max(-total, a.points(m, j, s)), 0)
		}
	}
	if !s.over() {
		m.exclude(j, s)
	}
	return total
}

func round(value, parts float64) float64 { return math.Round(value*parts) / parts }

// date formats only when it is printed.
type date time.Time

func (d date) String() string { return time.Time(d).Format(time.DateOnly) }
