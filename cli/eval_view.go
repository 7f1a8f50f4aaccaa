package cli

import (
	"fmt"
	"slices"

	"jobsift/eval"
	"jobsift/eval/recall"
	"jobsift/internal/app"
)

func renderRecall(v *view, out app.RecallOutput) {
	reports := out.Profiles
	if len(reports) > 1 {
		reports = append(slices.Clone(reports), out.Mean)
	}
	renderRecallStages(v, reports)
	if out.Mean.NDCG != nil {
		renderOrder(v, reports, out.Intervals)
	}
	renderChanges(v, out.Comparison)
	var lost [][]string
	for _, report := range out.Profiles {
		for _, l := range report.Lost {
			lost = append(lost, []string{report.Profile, l.ID, dotted(l.Title, l.Company), spaced(l.Gate), l.Why.String()})
		}
		out.Warnings = append(out.Warnings, report.Warnings...)
	}
	if len(lost) > 0 {
		v.heading("Lost jobs")
		v.table([]string{"PROFILE", "ID", "JOB", "LOST AT", "WHY"}, lost)
	}
	for _, warning := range out.Warnings {
		v.notef("warning: %s", warning)
	}
}

func renderRecallStages(v *view, reports []recall.Report) {
	header := []string{"PROFILE", "RELEVANT"}
	for _, stage := range reports[0].Stages {
		header = append(header, stage.Stage)
	}
	var rows [][]string
	for _, r := range reports {
		row := []string{r.Profile, count(r.Relevant)}
		if r.RecallFrom > 0 {
			row[1] += fmt.Sprintf(" (grade %d+)", r.RecallFrom)
		}
		for _, stage := range r.Stages {
			row = append(row, fmt.Sprintf("%.3f (%.2f, %.0f%%)", stage.Recall, stage.Best, 100*stage.Judged))
		}
		rows = append(rows, row)
	}
	v.heading("Recall after each stage (the best possible there, and the share that has a grade)")
	v.table(header, rows)
}

func renderOrder(v *view, reports []recall.Report, intervals map[recall.Figure]eval.Interval) {
	header := []string{"PROFILE"}
	ranges := []string{"95% interval"}
	for _, figure := range recall.Figures {
		header = append(header, string(figure))
		ranges = append(ranges, fmt.Sprintf("%.2f–%.2f", intervals[figure].Low, intervals[figure].High))
	}
	if learning := reports[len(reports)-1].Learning; learning != nil {
		header = append(header, fmt.Sprintf("REST AFTER %d LABELS", learning.Marks), "BY LABEL NEXT")
		ranges = append(ranges, "", "")
	}
	var rows [][]string
	for _, r := range reports {
		row := []string{r.Profile}
		for _, figure := range recall.Figures {
			row = append(row, fmt.Sprintf("%.3f", *r.Value(figure)))
		}
		for _, learning := range []*recall.Learning{r.Learning, r.LearningNext} {
			if learning != nil {
				row = append(row, fmt.Sprintf("%.3f → %.3f", learning.Before, learning.After))
			}
		}
		rows = append(rows, row)
	}
	if len(intervals) > 0 {
		rows = append(rows, ranges)
	}
	v.heading(fmt.Sprintf("The order (precision, map and mrr count grade %d+; ndcg uses every grade)", reports[0].PrecisionFrom))
	v.table(header, rows)
}

func renderChanges(v *view, changes []recall.Change) {
	if len(changes) == 0 {
		return
	}
	header := []string{"PROFILE"}
	var means [][]string
	byProfile := make([][]string, len(changes[0].Profiles))
	for i, pair := range changes[0].Profiles {
		byProfile[i] = []string{pair.Profile}
	}
	for _, change := range changes {
		header = append(header, string(change.Figure))
		for i, pair := range change.Profiles {
			byProfile[i] = append(byProfile[i], fmt.Sprintf("%+.3f", pair.Difference()))
		}
		row := []string{string(change.Figure), fmt.Sprintf("%.3f → %.3f", change.Before, change.After), fmt.Sprintf("%+.3f", change.Difference())}
		if change.P != nil {
			row = append(row, fmt.Sprintf("%+.3f to %+.3f", change.Interval.Low, change.Interval.High), fmt.Sprintf("%.3f", *change.P))
		}
		means = append(means, row)
	}
	v.heading("From the other ranking to this one")
	if len(byProfile) == 1 {
		v.table([]string{"FIGURE", "OTHER → THIS", "CHANGE"}, means)
		v.notef("With one profile, no test can say whether a change is chance.")
		return
	}
	v.table([]string{"FIGURE", "OTHER → THIS", "CHANGE", "95% INTERVAL", "P (PAIRED)"}, means)
	v.heading("The change by profile")
	v.table(header, byProfile)
}
