package cli

import (
	"fmt"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
)

func renderRanking(v *view, out app.RankOutput) {
	for i, row := range out.Results {
		renderResult(v, i+1, row)
	}
	if len(out.Dropped) > 0 {
		v.linef("%s\n", v.paint(bold, "Near misses"))
	}
	for i, row := range out.Dropped {
		renderResult(v, i+1, row)
	}
	if out.Funnel.Total > 0 {
		renderFunnel(v, out.Funnel)
	}
	renderModelCost(v, out)
	for _, warning := range out.Warnings {
		v.notef("warning: %s", warning)
	}
	v.notef("%s", out.Hint)
}

func renderResult(v *view, position int, row rank.Result) {
	const indent = "         "
	score := v.paint(cyan, fmt.Sprintf("%3.0f", row.Score))
	heading := dotted(v.paint(bold, row.Title), row.Company, v.paint(yellow, marks(row)), verdictText(v, row.Verdict))
	v.wrap(fmt.Sprintf("%3d. %s ", position, score), heading)
	if where := dotted(row.Location, string(row.Workplace), payText(row.Salary)); where != "" {
		v.wrap(indent, where)
	}
	if row.DroppedBy != nil {
		v.wrap(indent+v.paint(red, "✗ "), spaced(row.DroppedBy.Gate)+": "+row.DroppedBy.Why.String())
	}
	if len(row.Reasons) > 0 {
		v.wrap(indent+v.paint(green, "+ "), message.Join("; ", row.Reasons...).String())
	}
	if len(row.Tradeoffs) > 0 {
		v.wrap(indent+v.paint(yellow, "- "), message.Join("; ", row.Tradeoffs...).String())
	}
	if row.Model != nil {
		renderModelVerdict(v, indent, row.Model)
	}
	v.linef("%s%s\n", indent, v.paint(faint, dotted(row.ID, row.URL, prefixed("via ", row.Via))))
}

func verdictText(v *view, verdict job.Verdict) string {
	switch verdict {
	case job.VerdictStrong:
		return v.paint(green, "strong fit")
	case job.VerdictStretch:
		return v.paint(yellow, "a stretch")
	case job.VerdictNo:
		return v.paint(red, "no fit")
	}
	return ""
}

// marks is what the person should know of a row at a glance.
func marks(row rank.Result) string {
	var label, repost, copies string
	if row.Label != nil {
		label = gradeText(row.Label)
	}
	if row.RepostOf != "" {
		repost = "repost"
	}
	if len(row.Also) > 0 {
		copies = fmt.Sprintf("+%d more like it", len(row.Also))
	}
	return dotted(row.Application, label, repost, copies)
}

func renderFunnel(v *view, funnel rank.Funnel) {
	rows := [][]string{{"considered", "", count(funnel.Total)}}
	for _, step := range funnel.Gates {
		if step.Dropped > 0 {
			rows = append(rows, []string{spaced(step.Gate), count(step.Dropped), count(step.Left)})
		}
	}
	title := "FUNNEL"
	if funnel.Estimated {
		title += " (estimated)"
	}
	v.table([]string{title, "DROPPED", "LEFT"}, rows)
	v.linef("%s", v.paint(faint, "The prefilter gave "+count(funnel.Candidates)+" candidates."))
}

func payText(pay *job.Pay) string {
	if pay == nil {
		return ""
	}
	return pay.String()
}

// spaced writes a name such as line_of_work as words.
func spaced[S ~string](name S) string { return strings.ReplaceAll(string(name), "_", " ") }

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
