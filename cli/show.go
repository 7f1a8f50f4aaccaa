package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func showCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "show JOB", Short: "Show a job: its facts with their evidence, links, history and text", Args: cobra.ExactArgs(1),
		Long: "Show a job. JOB is its id or the first characters of it, the source's own id, or its link.",
		RunE: func(cmd *cobra.Command, args []string) error {
			out, err := call(cmd.Context(), s, app.GetJobDetails, app.DetailsInput{JobIDs: args})
			if err != nil {
				return err
			}
			return show(s, out.Jobs[0], renderDetails)
		},
	}
}

func renderDetails(v *view, d app.Details) {
	v.wrap("", dotted(v.paint(bold, d.Title), d.Company))
	v.fields([2]string{"id", d.ID}, [2]string{"location", d.Location}, [2]string{"pay", payText(d.Salary)}, [2]string{"status", string(d.Status)},
		[2]string{"posted", day(d.PostedAt)}, [2]string{"apply by", day(d.ClosesAt)}, [2]string{"last seen", day(d.LastSeenAt)}, [2]string{"repost of", d.RepostOf}, [2]string{"via", d.Via})
	v.heading("Facts")
	v.fields(factLines(d)...)
	v.heading("Links")
	for _, link := range d.Links {
		v.linef("%s", dotted(link.Source, link.URL, prefixed("apply: ", link.ApplyURL), prefixed("closed ", day(link.ClosedAt))))
	}
	v.heading("History")
	for _, e := range d.History {
		change := e.After
		if e.Before != "" {
			change = e.Before + " → " + e.After
		}
		v.wrap(day(e.At)+"  ", dotted(spaced(e.Kind), e.Field, change))
	}
	if len(d.Findings) > 0 {
		v.heading("Taken out of the text")
	}
	for _, finding := range d.Findings {
		v.linef("%s in the %s (%d)", spaced(finding.Kind), finding.Field, finding.Count)
	}
	if d.Description != "" {
		v.heading("Description")
		v.wrap("", d.Description)
	}
}

func factLines(d app.Details) [][2]string {
	var lines [][2]string
	for _, e := range d.Evidence {
		line := fmt.Sprintf("%s (%s)", e.Value, e.Origin)
		if e.Overruled {
			line = fmt.Sprintf("overruled: %s (%s)", e.Value, e.Origin)
		}
		if e.Quote != "" && e.Quote != e.Value {
			line += ": “" + e.Quote + "”"
		}
		lines = append(lines, [2]string{spaced(e.Fact), line})
	}
	if len(d.Facts.Occupations) > 0 {
		lines = append(lines, [2]string{"occupation", d.Facts.Occupations[0].Name})
	}
	skills := map[job.Need][]string{}
	for _, skill := range d.Facts.Skills {
		skills[skill.Need] = append(skills[skill.Need], skill.Name)
	}
	return append(lines, [2]string{"requires", list(skills[job.Required])}, [2]string{"prefers", list(skills[job.Preferred])}, [2]string{"mentions", list(skills[""])})
}
