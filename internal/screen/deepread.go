package screen

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/sanitize"
)

// staleYears is how long ago a skill may last have been used before that is worth a question.
const staleYears = 5

// Reading is what a close look at one resume found. It is advice: it changes no score and no decision.
type Reading struct {
	Rank int `json:"rank"`
	*Person
	Score     float64    `json:"score"`
	Career    []Position `json:"career"`
	Strengths []Point    `json:"strengths"`
	Concerns  []Point    `json:"concerns"`
	Suggested Decision   `json:"suggested"`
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
	Text  string `json:"text"`
	Quote string `json:"quote,omitempty" jsonschema:"The resume's exact words, if any"`
}

// DeepRead reads each candidate's whole resume, several at once.
func (r *Ranking) DeepRead(ctx context.Context, candidates []*Candidate) ([]Reading, error) {
	readings := make([]Reading, len(candidates))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range candidates {
		group.Go(func() error {
			parsed, err := r.resumeOf(ctx, c)
			if err == nil {
				err = r.Detail(ctx, c)
				readings[i] = r.readClosely(c, parsed)
			}
			return err
		})
	}
	return readings, group.Wait()
}

func (r *Ranking) readClosely(c *Candidate, parsed *resume.Resume) Reading {
	reading := Reading{Rank: c.Rank, Person: c.Person, Score: c.Score, Suggested: Hold}
	for _, role := range parsed.Roles {
		position := Position{Title: role.Title}
		if role.From > 0 {
			position.From, position.To = role.From.String(), role.To.String()
		}
		reading.Career = append(reading.Career, position)
	}
	uses := usesOf(parsed)
	for _, check := range c.Checks {
		point := Point{check.Requirement, check.Evidence}
		if check.Note != "" {
			point.Text += ": " + check.Note
		}
		spans := uses[check.focus]
		last := slices.MaxFunc(append(spans, resume.Span{}), func(a, b resume.Span) int { return int(a.To - b.To) }).To
		switch {
		case check.Need == Avoid && check.Status == Met:
			reading.Concerns = append(reading.Concerns, Point{"To be avoided: " + point.Text, point.Quote})
		case check.Need == Avoid || check.Status != Met && check.Need == Nice:
		case check.Status != Met:
			reading.Concerns = append(reading.Concerns, Point{point.Text + " (" + check.Status.Words() + ")", point.Quote})
		case check.Note == noteListed && check.Need == Must:
			reading.Concerns = append(reading.Concerns, point)
		case last > 0 && last < resume.MonthOf(r.now)-12*staleYears:
			reading.Concerns = append(reading.Concerns, Point{fmt.Sprintf("%s: last shown in use in %d", check.Requirement, last/12), point.Quote})
		case last > 0:
			reading.Strengths = append(reading.Strengths, Point{fmt.Sprintf("%s: in roles that span %g years, until %s", check.Requirement, resume.Years(spans, r.now), last), point.Quote})
		default:
			reading.Strengths = append(reading.Strengths, point)
		}
	}
	if findings := c.FindingList(); findings != "" {
		reading.Concerns = append(reading.Concerns, Point{Text: "Left out of the file: " + findings})
	}
	switch met, all := c.tally(Must); {
	case met*4 >= all*3 && c.Score >= 50 && len(c.named(Must, NotMet)) == 0 && !sanitize.Hostile(c.Findings):
		reading.Suggested = Advance
	case met*3 < all && c.Score < 35:
		reading.Suggested = Reject
	}
	return reading
}

// usesOf gives, for each skill, the spans of the roles under which it is named.
func usesOf(parsed *resume.Resume) map[string][]resume.Span {
	uses := map[string][]resume.Span{}
	var under *resume.Role
	for i, line := range parsed.Lines {
		if at := slices.IndexFunc(parsed.Roles, func(role resume.Role) bool { return role.Line == i }); at >= 0 {
			under = &parsed.Roles[at]
		}
		if under == nil || under.From == 0 || line.Section != parsed.Lines[under.Line].Section {
			continue
		}
		for _, mention := range skill.Find(line.Text) {
			uses[mention.Name] = append(uses[mention.Name], under.Span)
		}
	}
	return uses
}
