package cli

import (
	"fmt"
	"strings"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/kit"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
)

func renderRefinement(v *view, out recruiter.RefineOutput) {
	for _, change := range out.Changes {
		v.linef("%s", sanitize.Printable(change.String()))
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
	header := []string{""}
	rows := [][]string{{"Score"}, {"Verdict"}, {"Latest title"}, {"Decision"}}
	for _, check := range out.Candidates[0].Checks {
		rows = append(rows, []string{needNames[check.Need] + ": " + check.Label})
	}
	for _, c := range out.Candidates {
		header = append(header, fmt.Sprintf("%d. %s", c.Rank, c.Name))
		cells := []string{fmt.Sprintf("%.0f", c.Score), string(c.Verdict), c.Title, string(c.Decision)}
		for _, check := range c.Checks {
			cells = append(cells, check.StatusWords().String())
		}
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	v.table(header, rows)
	v.linef("")
	for _, difference := range out.Differences {
		v.wrap("", sanitize.Printable(difference.String()))
	}
}

func renderCandidateScore(v *view, c recruiter.Explanation) {
	renderCandidate(v, c.Candidate)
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
	renderQuestions(v, out.Questions)
	renderOutcome(v, out.ModelOutcome)
}

func renderQuestions(v *view, questions []kit.Question) {
	const indent = "    "
	for i, q := range questions {
		v.wrap(fmt.Sprintf("%2d. ", i+1), sanitize.Printable(q.Question.String()))
		if strings.Contains(q.Question.String(), "“") { // it quotes the requirement itself
			q.Requirement = ""
		}
		v.wrap(indent, v.paint(faint, sanitize.Printable(dotted(q.Requirement, q.Why.String()))))
		if q.Story != nil {
			v.wrap(indent, sanitize.Printable(dotted("“"+q.Story.Quote+"”", q.Story.From)))
		}
		if !q.Advice.IsZero() {
			v.wrap(indent, sanitize.Printable(q.Advice.String()))
		}
	}
}

func renderReadings(v *view, out recruiter.DeepReadOutput) {
	for _, reading := range out.Readings {
		v.heading(sanitize.Printable(fmt.Sprintf("%d. %s · %.0f · suggested: %s", reading.Rank, reading.Name, reading.Score, reading.Suggested)))
		var career []string
		for _, position := range reading.Career {
			career = append(career, strings.TrimSuffix(position.Title+" ("+position.From+" to "+position.To+")", " ( to )"))
		}
		v.fields([2]string{"  career", dotted(career...)}, [2]string{"  model", reading.Assessment})
		for i, points := range [][]screen.Point{reading.Strengths, reading.Concerns} {
			for _, point := range points {
				text := sanitize.Printable(point.Text.String())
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
