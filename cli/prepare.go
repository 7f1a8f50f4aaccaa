package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/kit"
)

func prepareCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "prepare JOB", Short: "Prepare for an interview: likely questions, your stories, gaps, pay and what to ask",
		Args: cobra.ExactArgs(1),
		Example: `  jobsift prepare 3f9a1c
  jobsift prepare 3f9a1c -o interview.md`,
	}
	profile := s.profileFlag(cmd)
	output := s.fileFlag(cmd, "output", "o", "write to this `FILE` (.md, .txt or .json)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ending := strings.ToLower(filepath.Ext(output.path))
		if !slices.Contains([]string{"", ".md", ".txt", ".json"}, ending) {
			return usagef("prepare writes .md, .txt or .json, not %s", ending)
		}
		ref, err := profile()
		if err != nil {
			return err
		}
		out, err := call(cmd.Context(), s, app.PrepareInterview, app.PrepareInput{JobID: args[0], ProfileRef: ref})
		if err != nil {
			return err
		}
		if output.path == "" {
			return show(s, out, renderPreparation)
		}
		data := []byte(out.Markdown())
		if ending == ".json" {
			data, _ = json.MarshalIndent(out, "", "  ") // strings and numbers always encode
		}
		if err := output.write(data); err != nil {
			return err
		}
		return show(s, out, func(v *view, _ kit.Preparation) { v.notef("Wrote %s.", output.path) })
	}
	return cmd
}

func renderPreparation(v *view, p kit.Preparation) {
	v.wrap("", dotted(v.paint(bold, p.Job.Title), p.Job.Company, p.Job.Location, p.Job.ID))
	v.heading("What they may ask")
	renderQuestions(v, p.Questions)
	if len(p.Gaps) > 0 {
		v.heading("How to speak of each gap")
	}
	for _, gap := range p.Gaps {
		v.wrap("  - ", gap.Requirement)
		v.wrap("    ", v.paint(faint, dotted(spaced(gap.Status), gap.Note.String())))
		if gap.Nearest != "" {
			v.wrap("    ", "Nearest: “"+gap.Nearest+"”")
		}
		v.wrap("    ", gap.Advice.String())
	}
	v.heading("What to ask them")
	for _, q := range p.ToAsk {
		v.wrap("  - ", q.Question.String()+" "+v.paint(faint, "("+strings.TrimSuffix(q.Why.String(), ".")+")"))
	}
	v.heading("Pay")
	v.wrap("  ", p.Pay.Summary.String())
	if p.OtherJobCount > 0 {
		v.heading(fmt.Sprintf("The employer's other open jobs (%d)", p.OtherJobCount))
	}
	for _, other := range p.OtherJobs {
		v.wrap("  ", dotted(other.ID, other.Title, other.Location))
	}
}
