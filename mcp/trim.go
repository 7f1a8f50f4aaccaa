package mcp

import (
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/words"
)

// What a reply to a model keeps.
const (
	latestNotes = 3
	noteBytes   = 2000
	firstGaps   = 12
)

// trimRow takes from one row of a list, given by its address, what would only fill a model's context.
// The operation calls it before it cuts its page to size.
func trimRow(row any) {
	switch row := row.(type) {
	case *rank.Result:
		row.Factors = nil // explain_match gives them for the few jobs that matter
		row.Also = row.Also[:min(len(row.Also), app.MaxRows)]
	case *job.Application:
		row.Notes = slices.Clone(latest(row.Notes, latestNotes))
		for i := range row.Notes {
			row.Notes[i].Text = words.Clip(row.Notes[i].Text, noteBytes)
		}
	}
}

// trimResult does the same for a result that is no list.
func trimResult(result any) any {
	switch out := result.(type) {
	case app.TrackOutput:
		trimRow(&out.Application)
		return out
	case app.KeptDocument:
		if len(out.Text) > app.ReplyBytes {
			out.Text = words.Clip(out.Text, app.ReplyBytes)
			out.Hint = message.New("This is the start of the text; the rest does not fit a reply.")
		}
		return out
	case app.TailoredResume:
		out.Gaps = out.Gaps[:min(len(out.Gaps), firstGaps)]
		for i, change := range out.Changes {
			if change.Line != "" && change.Kind != kit.Reworded {
				out.Changes[i].Text = "" // it is among the lines
			}
		}
		return out
	}
	return result
}

func latest[T any](all []T, most int) []T { return all[max(0, len(all)-most):] }
