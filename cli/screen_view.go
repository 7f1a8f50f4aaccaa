package cli

import (
	"fmt"
	"strconv"
	"strings"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
)

var needNames = map[screen.Need]string{screen.Must: "Must have", screen.Nice: "Nice to have", screen.Avoid: "Avoid"}

// renderScreening prints a ranking: the requirements, the table and, with evidence, each candidate in full.
func renderScreening(evidence bool) func(*view, recruiter.ScreenOutput) {
	return func(v *view, out recruiter.ScreenOutput) {
		v.heading(dotted(out.Title, "review "+out.ReviewID))
		renderRequirements(v, out.Requirements)
		v.linef("")
		renderCandidateTable(v, out)
		for i := 0; evidence && i < len(out.Results); i++ {
			renderCandidate(v, out.Results[i])
		}
		if len(out.NotAssessed) > 0 {
			v.heading(fmt.Sprintf("Not assessed (%d)", out.NotAssessedCount))
		}
		for _, unread := range out.NotAssessed {
			v.wrap("  ", sanitize.Printable(unread.String()+". "+unread.Hint.String()))
		}
		renderOutcome(v, out.ModelOutcome)
		v.notef("%s", out.Hint)
	}
}

func renderRequirements(v *view, requirements []screen.Requirement) {
	texts := map[screen.Need][]string{}
	for _, r := range requirements {
		texts[r.Need] = append(texts[r.Need], r.Text)
	}
	var pairs [][2]string
	for _, need := range []screen.Need{screen.Must, screen.Nice, screen.Avoid} {
		pairs = append(pairs, [2]string{needNames[need], dotted(texts[need]...)})
	}
	v.fields(pairs...)
}

func renderCandidateTable(v *view, out recruiter.ScreenOutput) {
	var rows [][]string
	for _, c := range out.Results {
		rows = append(rows, []string{strconv.Itoa(c.Rank), fmt.Sprintf("%.0f", c.Score), c.Name, c.Title, standing(c), c.Summary})
	}
	if len(rows) > 0 {
		v.table([]string{"#", "SCORE", "CANDIDATE", "LATEST TITLE", "STATUS", "REQUIREMENTS"}, rows)
		v.linef("")
	}
	if v.wrap("", sanitize.Printable(out.Summary)); out.NewCount > 0 {
		v.linef("New since the review was last opened: %d.", out.NewCount)
	}
}

func standing(c *screen.Candidate) string {
	marks := []string{string(c.Decision)}
	if c.New && c.Decision == "" {
		marks = append(marks, "new")
	}
	if c.FindingList() != "" {
		marks = append(marks, "flagged")
	}
	return dotted(marks...)
}

func renderCandidate(v *view, c *screen.Candidate) {
	v.heading(sanitize.Printable(dotted(fmt.Sprintf("%d. %s", c.Rank, c.Name), fmt.Sprintf("%.0f", c.Score), c.File, standing(c))))
	for _, check := range c.Checks {
		colour := map[screen.Status]ink{screen.Met: green, screen.NotMet: red, screen.NotShown: yellow}[check.Status]
		text := check.Requirement
		if check.Need != screen.Must {
			text += " (" + strings.ToLower(needNames[check.Need]) + ")"
		}
		if grounds := check.Grounds(); grounds != "" {
			text += ": " + v.paint(faint, sanitize.Printable(grounds))
		}
		v.wrap("  "+v.paint(colour, pad(check.Status.Words(), 11)), text)
	}
	opinion := ""
	if c.Opinion != nil {
		opinion = fmt.Sprintf("%.0f: %s", c.Opinion.Score, c.Opinion.Reason)
	}
	v.fields([2]string{"  model", opinion}, [2]string{"  note", c.Note}, [2]string{"  left out ", c.FindingList()}, [2]string{"  also in", list(c.Also)})
}

func renderOutcome(v *view, outcome recruiter.ModelOutcome) {
	for _, warning := range outcome.Warnings {
		v.notef("warning: %s", warning)
	}
	for _, stage := range outcome.Stages {
		v.notef("%s: %d requests, %s tokens, %d from the cache", stage.Name, stage.Requests, count(stage.PromptTokens+stage.CompletionTokens), stage.CacheHits)
	}
}

func renderRefinement(v *view, out recruiter.RefineOutput) {
	for _, change := range out.Changes {
		v.linef("%s", sanitize.Printable(change))
	}
	for _, move := range out.Moved {
		arrow := v.paint(green, "up  ")
		if move.To > move.From {
			arrow = v.paint(red, "down")
		}
		v.linef("  %s %d → %d  %s", arrow, move.From, move.To, sanitize.Printable(move.Name))
	}
	if len(out.Moved) == 0 {
		v.linef("  Nobody moved.")
	}
	v.linef("")
	renderCandidateTable(v, out.ScreenOutput)
	renderOutcome(v, out.ModelOutcome)
}

func renderComparison(v *view, out recruiter.Comparison) {
	header, rows := []string{""}, [][]string{{"Score"}, {"Latest title"}, {"Decision"}}
	for _, check := range out.Candidates[0].Checks {
		rows = append(rows, []string{needNames[check.Need] + ": " + check.Requirement})
	}
	for _, c := range out.Candidates {
		header = append(header, fmt.Sprintf("%d. %s", c.Rank, c.Name))
		cells := []string{fmt.Sprintf("%.0f", c.Score), c.Title, string(c.Decision)}
		for _, check := range c.Checks {
			cells = append(cells, check.Status.Words())
		}
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	v.table(header, rows)
	v.linef("")
	for _, difference := range out.Differences {
		v.wrap("", sanitize.Printable(difference))
	}
}

func renderCandidateScore(v *view, c screen.Candidate) {
	renderCandidate(v, &c)
	var rows [][]string
	for _, factor := range c.Factors {
		points := fmt.Sprintf("%+.1f", factor.Points)
		if factor.Max > 0 {
			points = fmt.Sprintf("%.1f of %.1f", factor.Points, factor.Max)
		}
		rows = append(rows, []string{strings.ReplaceAll(factor.Name, "_", " "), points, factor.Detail.String()})
	}
	v.linef("")
	v.table([]string{"FACTOR", "POINTS", "WHY"}, rows)
}

func renderInterview(v *view, out recruiter.Interview) {
	v.heading("Questions for " + sanitize.Printable(out.Name))
	for i, q := range out.Questions {
		v.wrap(fmt.Sprintf("%2d. ", i+1), sanitize.Printable(q.Question))
		v.wrap("    ", v.paint(faint, sanitize.Printable(dotted(q.Requirement, q.Why))))
	}
	renderOutcome(v, out.ModelOutcome)
}

func renderReadings(v *view, out recruiter.DeepReadOutput) {
	for _, reading := range out.Readings {
		v.heading(sanitize.Printable(dotted(fmt.Sprintf("%d. %s", reading.Rank, reading.Name), fmt.Sprintf("%.0f", reading.Score), "suggested: "+string(reading.Suggested))))
		var career []string
		for _, position := range reading.Career {
			career = append(career, strings.TrimSuffix(position.Title+" ("+position.From+" to "+position.To+")", " ( to )"))
		}
		v.fields([2]string{"  career", dotted(career...)}, [2]string{"  model", reading.Assessment})
		for i, points := range [][]screen.Point{reading.Strengths, reading.Concerns} {
			for _, point := range points {
				text := sanitize.Printable(point.Text)
				if point.Quote != "" {
					text += " " + v.paint(faint, "“"+sanitize.Printable(point.Quote)+"”")
				}
				v.wrap([]string{v.paint(green, "  + "), v.paint(yellow, "  - ")}[i], text)
			}
		}
	}
	if len(out.Readings) == 0 {
		v.notef("Nobody is on the shortlist.")
	}
	if out.Market != nil {
		v.heading("From the web, unverified: " + out.Market.Query)
		v.wrap("  ", out.Market.Text)
	}
	renderOutcome(v, out.ModelOutcome)
}
