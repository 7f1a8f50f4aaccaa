package cli

import (
	"fmt"
	"strconv"
	"strings"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/match"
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

func renderRequirements(v *view, requirements []screen.RequirementSummary) {
	texts := map[screen.Need][]string{}
	for _, r := range requirements {
		label := r.Label
		if r.KnockOut {
			label += " (knock-out)"
		}
		texts[r.Need] = append(texts[r.Need], label)
	}
	var pairs [][2]string
	for _, need := range screen.Needs {
		pairs = append(pairs, [2]string{needNames[need], dotted(texts[need]...)})
	}
	v.fields(pairs...)
}

func renderCandidateTable(v *view, out recruiter.ScreenOutput) {
	var rows [][]string
	for _, c := range out.Results {
		rows = append(rows, []string{
			strconv.Itoa(c.Rank), fmt.Sprintf("%.0f", c.Score), c.Name, c.Title, string(c.Verdict), candidateMarks(c), c.Summary.String(),
		})
	}
	if len(rows) > 0 {
		v.table([]string{"#", "SCORE", "CANDIDATE", "LATEST TITLE", "VERDICT", "STATUS", "REQUIREMENTS"}, rows)
		v.linef("")
	}
	v.wrap("", sanitize.Printable(out.Summary.String()))
	if out.NewCount > 0 {
		v.linef("New, and not yet decided on: %d.", out.NewCount)
	}
}

func candidateMarks(c *screen.Candidate) string {
	marks := []string{string(c.Decision)}
	if c.New {
		marks = append(marks, "new")
	}
	if c.FindingList() != "" {
		marks = append(marks, "flagged")
	}
	return dotted(marks...)
}

func renderCandidate(v *view, c *screen.Candidate) {
	v.heading(sanitize.Printable(dotted(fmt.Sprintf("%d. %s", c.Rank, c.Name), fmt.Sprintf("%.0f", c.Score), string(c.Verdict), c.File, candidateMarks(c))))
	for _, check := range c.Checks {
		colour := map[match.Status]ink{match.Met: green, match.Partly: yellow, match.NotShown: faint, match.NotMet: red}[check.Status]
		text := sanitize.Printable(check.Requirement)
		if check.KnockOut {
			colour = red
			text += " (knock-out)"
		}
		if check.Need != screen.Must {
			text += " (" + strings.ToLower(needNames[check.Need]) + ")"
		}
		if grounds := check.Grounds(); grounds != "" {
			text += ": " + v.paint(faint, sanitize.Printable(grounds))
		}
		v.wrap("  "+v.paint(colour, pad(check.StatusWords().String(), 11)), text)
	}
	opinion := ""
	if c.Opinion != nil {
		opinion = fmt.Sprintf("%.0f: %s", c.Opinion.Score, c.Opinion.Reason)
	}
	v.fields([2]string{"  model", opinion}, [2]string{"  note", c.Note},
		[2]string{"  left out ", c.FindingList()}, [2]string{"  also in", list(c.Also)})
}

func renderOutcome(v *view, outcome recruiter.ModelOutcome) {
	for _, warning := range outcome.Warnings {
		v.notef("warning: %s", warning)
	}
	for _, stage := range outcome.Stages {
		v.notef("%s: %d requests, %s tokens, %d from the cache", stage.Name, stage.Requests, count(stage.PromptTokens+stage.CompletionTokens), stage.CacheHits)
	}
}
