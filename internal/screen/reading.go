package screen

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
)

// staleYears is how long ago a requirement may last have been shown before that is worth a question.
const staleYears = 5

// Reading is what a close look at one resume found. It is advice: it changes no score and no decision.
type Reading struct {
	Rank int `json:"rank"`
	*Person
	Score     float64     `json:"score"`
	Verdict   job.Verdict `json:"verdict"`
	Career    []Position  `json:"career"`
	Strengths []Point     `json:"strengths"`
	Concerns  []Point     `json:"concerns"`
	Suggested Decision    `json:"suggested"`
	// Assessment is a model's, where one took part.
	Assessment string `json:"assessment,omitempty"`
}

// Position is one role of a career.
type Position struct {
	Title string `json:"title"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

// Point is a remark, with the resume's words that bear it out.
type Point struct {
	Text  message.Message `json:"text"`
	Quote string          `json:"quote,omitempty" jsonschema:"The resume's exact words, if any"`
}

// Read gives a candidate's career, strengths and concerns, and suggests a decision.
func (r *Ranking) Read(c *Candidate) Reading {
	reading := Reading{Rank: c.Rank, Person: c.Person, Score: c.Score, Verdict: c.Verdict, Suggested: Hold}
	for _, role := range c.scored.Career.Roles {
		// Why someone took a break is personal, and so may be where they volunteer.
		if role.IsWork() || role.Kind == job.RoleVolunteer && !r.Pool.hidden {
			reading.Career = append(reading.Career, positionOf(role))
		}
	}
	for i, check := range c.Checks {
		switch {
		case check.Need == Avoid && check.Status == match.Met:
			reading.Concerns = append(reading.Concerns, Point{message.New("To be avoided: %s", check.Label), check.Evidence})
		case check.Need == Avoid || check.Need == Nice && check.Status != match.Met:
		case check.Status != match.Met:
			text := message.Join(": ", message.New("%s (%s)", check.Label, check.StatusWords()), check.Note)
			reading.Concerns = append(reading.Concerns, Point{text, check.Evidence})
		default:
			r.readMet(&reading, c, i)
		}
	}
	if findings := c.FindingList(); findings != "" {
		reading.Concerns = append(reading.Concerns, Point{Text: message.New("Left out of the file: %s", findings)})
	}
	switch {
	case c.Verdict == job.VerdictStrong && !sanitize.Hostile(c.Findings):
		reading.Suggested = Advance
	case c.Verdict == job.VerdictNo:
		reading.Suggested = Reject
	}
	return reading
}

func positionOf(role job.Role) Position {
	position := Position{Title: role.Title, From: role.Dates.Start, To: role.Dates.End}
	if role.Dates.Current {
		position.To = "now"
	}
	return position
}

// readMet says how long and how lately a met requirement was shown.
func (r *Ranking) readMet(reading *Reading, c *Candidate, i int) {
	check, row := c.Checks[i], c.fit.Requirements[i]
	var roles []job.Role
	var latest job.Role
	lastMonth := 0
	for _, source := range row.Sources {
		if source.Part != job.PartExperience {
			continue
		}
		role := c.scored.Career.Roles[source.Index]
		roles = append(roles, role)
		if _, last := role.Dates.Months(r.now); last > lastMonth {
			lastMonth = last
			latest = role
		}
	}
	point := Point{message.Join(": ", message.Text(check.Label), check.Note), check.Evidence}
	used := lastMonth > 0 && slices.Contains([]job.AskKind{job.AskSkill, job.AskExperience}, row.Kind)
	switch {
	case row.Listed && check.Need == Must:
		point.Text = message.New("%s: listed, but not shown in use", check.Label)
		reading.Concerns = append(reading.Concerns, point)
	case used && lastMonth < job.MonthNumber(r.now)-12*staleYears:
		point.Text = message.New("%s: last shown in use in %d", check.Label, lastMonth/12)
		reading.Concerns = append(reading.Concerns, point)
	case used:
		point.Text = message.New("%s: in roles that span %g years, until %s", check.Label, job.YearsOf(roles, r.now), positionOf(latest).To)
		reading.Strengths = append(reading.Strengths, point)
	default:
		reading.Strengths = append(reading.Strengths, point)
	}
}
