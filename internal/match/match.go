package match

import (
	"math"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
)

// unstated is the fit of what a posting leaves unsaid: just below a confirmed match, above a known compromise.
const unstated = 0.8

// likelyFit is that of what goes unsaid because it is the usual thing, as full time and a few years of experience are.
const likelyFit = 0.92

// Setting is what a judgement depends on besides the profile and the job.
type Setting struct {
	Now       time.Time
	Knowledge *occupation.Knowledge
	Rarity    Rarity
	// Marks are the jobs that the person has labelled, oldest first.
	Marks []Mark
	// Keeps, if set, drops the jobs for which it is false.
	Keeps func(*job.Job) bool
	// Applied, if set, drops the jobs for which it is true.
	Applied func(*job.Job) bool
	// Shown drops the jobs with these row numbers.
	Shown map[int64]bool
	// Similarity, if set, adds the signal "semantic".
	Similarity *Similarity
	// HideApplications words a drop by Applied as any other exclusion, for a reader who may not know of applications.
	HideApplications bool
	// HideDescriptions keeps a description's own words out of reasons and tradeoffs.
	HideDescriptions bool
}

// Text is what a job's card lacks. It is loaded only for jobs whose Ceiling could put them on a shortlist.
type Text struct {
	Requirements []job.Requirement
	// Description is searched only for the profile's own phrases. It may be empty unless NeedsDescription.
	Description string
}

// Matcher judges jobs for one profile. It is safe for concurrent use.
type Matcher struct {
	profile job.Profile
	setting Setting
	signals []signal
	person  *Person
	target  *occupation.Target
	skills  skillSet
	level   experience
	// changesField says that the person wants work in which they have spent little of their career.
	changesField func() bool
	reach        reach
	terms        terms
	labels       labelModel
	excluded     exclusions
	avoided      []avoided
}

// Load reads the vocabularies that New needs. A short-lived process can have it done while it opens the store.
func Load() {
	go skill.Resolve("")
	occupation.Load()
}

// New prepares a profile for judging.
func New(profile job.Profile, setting Setting) *Matcher {
	m := &Matcher{
		profile:  profile,
		setting:  setting,
		person:   NewPerson(profile, setting.Now),
		level:    newExperience(profile),
		reach:    newReach(profile),
		labels:   newLabelModel(setting.Marks, setting.Rarity),
		excluded: newExclusions(profile),
	}
	m.avoided = newAvoided(profile, m.person.code)
	m.skills = newSkillSet(profile, m.person, setting.Rarity)
	m.changesField = sync.OnceValue(m.wantsAnotherField)
	m.terms = newTerms(profile, m.reach.currency())
	if len(profile.TargetTitles) > 0 {
		m.target = occupation.NewTarget(profile.TargetTitles, m.skills.names, setting.Knowledge)
	}
	m.chooseSignals()
	m.learn()
	return m
}

// Person is the profile's owner, as requirements are held against them.
func (m *Matcher) Person() *Person { return m.person }

// Judge gives the whole judgement of a job.
func (m *Matcher) Judge(j *job.Job, text Text) Judgement {
	judgement := Judgement{Verdict: job.VerdictStrong}
	n := notes{judgement: &judgement, text: &text}
	m.score(j, &n)
	judgement.Score = round(n.total, 10)
	return judgement
}

// Score is Judge without words or rounding. It stops at the first gate that drops the job.
func (m *Matcher) Score(j *job.Job, text Text) (float64, Gate) {
	n := notes{text: &text, stopAtDrop: true}
	m.score(j, &n)
	return n.total, n.gate
}

// Ceiling is the most that Score can give, whatever the job's text holds. Every gate is decided without the text.
func (m *Matcher) Ceiling(j *job.Job) (float64, Gate) {
	n := notes{stopAtDrop: true}
	m.score(j, &n)
	return n.total, n.gate
}

// Drop gives the first gate that drops a job, with its evidence; nil if none does. A job's card is enough for it.
func (m *Matcher) Drop(j *job.Job) *Drop {
	var judgement Judgement
	m.score(j, &notes{judgement: &judgement, stopAtDrop: true})
	return judgement.DroppedBy
}

// Miss is Ceiling for a job that may be dropped: the score that it would have had, and how many gates stop it.
func (m *Matcher) Miss(j *job.Job) (score float64, gates int) {
	var n notes
	m.score(j, &n)
	return n.total, n.drops
}

// NeedsDescription reports whether Text.Description can change a score: only if the profile has phrases that no vocabulary knows.
func (m *Matcher) NeedsDescription() bool {
	for _, a := range m.avoided {
		if len(a.skills) == 0 {
			return true
		}
	}
	return len(m.skills.phrases) > 0
}

// Warnings names what in the profile could not be used.
func (m *Matcher) Warnings() []string { return m.reach.warnings }

func round(value, parts float64) float64 { return math.Round(value*parts) / parts }
