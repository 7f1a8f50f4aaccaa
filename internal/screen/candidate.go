package screen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

const quoteBytes = 240

// Candidate is a person held against a job.
type Candidate struct {
	Rank int `json:"rank"`
	*Person
	Score   float64     `json:"score"`
	Verdict job.Verdict `json:"verdict"`
	// KnockedOut names the requirements that rule them out. They stay listed, after everyone else.
	KnockedOut []string        `json:"knocked_out,omitempty" jsonschema:"The requirements that rule them out"`
	Title      string          `json:"title,omitempty" jsonschema:"Their latest title"`
	Years      float64         `json:"years_experience,omitempty"`
	Summary    message.Message `json:"summary"`
	New        bool            `json:"new,omitempty" jsonschema:"Arrived after the first screening, and has no decision yet"`
	Decision   Decision        `json:"decision,omitempty"`
	Note       string          `json:"note,omitempty"`
	// Rise is how many places the latest refinement moved them up; it lasts until the folder is screened again.
	Rise int `json:"-"`

	Checks   []Check       `json:"requirements"`
	Factors  []job.Factor  `json:"factors"`
	Findings []job.Finding `json:"findings"`
	Opinion  *Opinion      `json:"model,omitempty"`

	// scored is the resume as it counts for this job: without lines that were pasted from the job.
	scored *facts
	// fit has a row for each must-have and nice-to-have, in the order of Checks.
	fit match.Fit
	// titled says that the job has a title, without which nearness means nothing.
	titled               bool
	nearness, similarity float64
	meaning              *float64
}

// assess holds the candidate's resume against the job. With workOnly, no line that may be personal is quoted.
func (c *Candidate) assess(j *Job, wording jobWords, now time.Time, workOnly bool) {
	career := &c.scored.Career
	person := match.NewPerson(job.Profile{Career: career}, now)
	wanted, avoided := j.forMatcher()
	c.fit = person.Fit(wanted)
	c.titled = j.Title != ""
	c.nearness = person.Nearness(j.Title)
	c.similarity = wording.similarity(c.scored)
	rows := slices.Concat(c.fit.Requirements, person.Fit(avoided).Requirements)
	c.fit.Requirements = rows[:len(wanted)]
	for i := range rows {
		if workOnly {
			keepWorkEvidence(&rows[i], career)
		}
		check := checkOf(j.Requirements[i], rows[i])
		if check.KnockOut {
			c.KnockedOut = append(c.KnockedOut, check.Label)
		}
		c.Checks = append(c.Checks, check)
	}
	c.Verdict = c.verdict()
	c.Summary = c.summary()
	c.Findings = c.scored.Findings
	c.Years = job.YearsOf(career.Roles, now)
	if !workOnly {
		c.Title = career.Headline
	}
	if at := slices.IndexFunc(career.Roles, func(role job.Role) bool { return role.IsWork() && role.Title != "" }); at >= 0 {
		c.Title = career.Roles[at].Title
	}
}

// keepWorkEvidence drops the quotes from the parts of a resume where people write about themselves, such as a summary.
func keepWorkEvidence(row *match.Row, career *job.Career) {
	evidence, sources := row.Evidence, row.Sources
	row.Evidence = nil
	row.Sources = nil
	for i, source := range sources {
		paidRole := source.Part == job.PartExperience && career.Roles[source.Index].IsWork()
		if paidRole || slices.Contains([]job.Part{job.PartProjects, job.PartSkills, job.PartLicences}, source.Part) {
			row.Evidence = append(row.Evidence, evidence[i])
			row.Sources = append(row.Sources, source)
		}
	}
}

// forMatcher gives the must-haves and nice-to-haves, and then the things to avoid. Requirements are sorted so.
func (j *Job) forMatcher() (wanted, avoided []job.Requirement) {
	for _, r := range j.Requirements {
		if r.Need == Avoid {
			avoided = append(avoided, *r.forMatcher())
		} else {
			wanted = append(wanted, *r.forMatcher())
		}
	}
	return wanted, avoided
}

func checkOf(r Requirement, row match.Row) Check {
	if r.Need == Avoid && row.Status != match.Met { // something near the thing to avoid is not held against anyone
		row = match.Row{Status: match.NotShown}
	}
	check := Check{Requirement: r.Text, Label: r.label(), Need: r.Need, Status: row.Status, Note: row.Note}
	check.KnockOut = r.Need == Must && (row.KnockOut || r.KnockOut && row.Status != match.Met)
	if row.Listed && row.Note.IsZero() {
		check.Note = message.New("listed, but not shown in use")
	}
	if len(row.Evidence) > 0 {
		check.Evidence = words.Clip(row.Evidence[0], quoteBytes)
	}
	return check
}

// verdict is the matcher's, with the line of work taken into account: a degree and fluent English alone do not make
// a nurse a strong auditor. A job with no must-have is judged by its title and its words.
func (c *Candidate) verdict() job.Verdict {
	const sameWork, nearWork, nearWording = 0.75, 0.4, 0.6
	_, musts := c.count(Must)
	near := c.nearness >= nearWork || c.similarity >= nearWording
	meetsCore := slices.ContainsFunc(c.fit.Requirements, func(row match.Row) bool {
		return row.Core && row.Status == match.Met && row.Kind != job.AskDegree && row.Kind != job.AskLanguage
	})
	switch {
	case len(c.KnockedOut) > 0:
		return job.VerdictNo
	case musts > 0 && (near || meetsCore || !c.titled):
		return c.fit.Verdict
	case musts > 0 && c.fit.Verdict == job.VerdictStrong:
		return job.VerdictStretch
	case musts == 0 && c.nearness >= sameWork:
		return job.VerdictStrong
	case musts == 0 && near:
		return job.VerdictStretch
	}
	return job.VerdictNo
}

// count gives the number of a candidate's requirements of one need, and of those that are met.
func (c *Candidate) count(need Need) (met, all int) {
	for _, check := range c.Checks {
		if check.Need == need {
			all++
		}
	}
	return len(c.labels(need, match.Met)), all
}

// labels names the requirements of one need that have one status.
func (c *Candidate) labels(need Need, status match.Status) []string {
	var labels []string
	for _, check := range c.Checks {
		if check.Need == need && check.Status == status {
			labels = append(labels, check.Label)
		}
	}
	return labels
}

func (c *Candidate) counts() message.Message {
	var musts, wishes message.Message
	if met, all := c.count(Must); all > 0 {
		musts = message.New("%d of %d must-haves", met, all)
	}
	if met, all := c.count(Nice); all > 0 {
		wishes = message.New("%d of %d nice-to-haves", met, all)
	}
	return message.Join(", ", musts, wishes)
}

func (c *Candidate) summary() message.Message {
	var parts []message.Message
	if len(c.KnockedOut) > 0 {
		parts = append(parts, message.New("knocked out: %s", listOf(c.KnockedOut)))
	}
	parts = append(parts, c.counts())
	gaps := func(status match.Status) []string {
		return slices.DeleteFunc(c.labels(Must, status), func(label string) bool { return slices.Contains(c.KnockedOut, label) })
	}
	if labels := gaps(match.NotMet); len(labels) > 0 {
		parts = append(parts, message.New("not met: %s", listOf(labels)))
	}
	if labels := gaps(match.NotShown); len(labels) > 0 {
		parts = append(parts, message.New("not shown: %s", listOf(labels)))
	}
	if labels := gaps(match.Partly); len(labels) > 0 {
		parts = append(parts, message.New("partly: %s", listOf(labels)))
	}
	if summary := message.Join("; ", parts...); !summary.IsZero() {
		return summary
	}
	return message.New("ranked by titles and wording")
}

func listOf(labels []string) string { return strings.Join(labels, " · ") }

// FindingList names what was left out of the candidate's file. Links are no cause for concern in a resume.
func (c *Candidate) FindingList() string {
	var names []string
	for _, f := range c.Findings {
		if f.Kind != job.FindingURL {
			names = append(names, fmt.Sprintf("%s (%d)", strings.ReplaceAll(string(f.Kind), "_", " "), f.Count))
		}
	}
	return strings.Join(names, ", ")
}

// Differences says, for each candidate who has any, which requirements they meet and none of the others does.
func Differences(candidates []*Candidate) []message.Message {
	var differences []message.Message
	for _, c := range candidates {
		var alone []string
		for i, check := range c.Checks {
			shared := slices.ContainsFunc(candidates, func(other *Candidate) bool {
				return other != c && other.Checks[i].Status == match.Met
			})
			if check.Status == match.Met && check.Need != Avoid && !shared {
				alone = append(alone, check.Label)
			}
		}
		if len(alone) > 0 {
			differences = append(differences, message.New("Only %s shows: %s", c.Name, listOf(alone)))
		}
	}
	return differences
}
