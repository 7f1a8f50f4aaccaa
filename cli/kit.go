package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/language"
	"jobsift/internal/sanitize"
	"jobsift/internal/typeset"
)

func tailorCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "tailor JOB", Short: "Write your resume for one job, adding nothing to it", Args: cobra.ExactArgs(1),
		Long: "Puts first the bullets and skills that prove the job's requirements, and cuts the weakest bullets if the pages are\n" +
			"too few. Every role and date stays. It reports what moved, the posting's words that you could use, and the gaps.",
		Example: "  jobsift tailor JOB -o resume.pdf\n  jobsift tailor JOB -o resume.docx --design classic --pages 1",
	}
	var in app.TailorInput
	output, prepare := s.kitFlags(cmd, &in.KitInput, app.ResumeFormats)
	cmd.Flags().IntVar(&in.Pages, "pages", 0, "fit it to 1 or 2 pages (default: one if that cuts no proof)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := prepare(args[0]); err != nil {
			return err
		}
		out, err := call(cmd.Context(), s, app.TailorResume, in)
		if err != nil {
			return err
		}
		return showDocument(s, output, &out.KitDocument, &out, func(v *view) { renderTailoring(v, out) })
	}
	return cmd
}

func letterCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "letter JOB", Short: "Draft a cover letter, a follow-up, a thank-you or a request for a referral", Args: cobra.ExactArgs(1),
		Long: "Writes a short draft in the posting's language, from the strongest proofs in your resume.\n" +
			"What only you can say is left in [square brackets].",
		Example: "  jobsift letter JOB -o letter.docx\n  jobsift letter JOB --kind follow-up",
	}
	in := app.LetterInput{Kind: kit.Cover}
	output, prepare := s.kitFlags(cmd, &in.KitInput, app.LetterFormats)
	choiceFlag(cmd, &in.Kind, "kind", "what the letter is for", kit.LetterKinds)
	choiceFlag(cmd, &in.Language, "language", "another language than the posting's", language.Codes())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := prepare(args[0]); err != nil {
			return err
		}
		out, err := call(cmd.Context(), s, app.WriteLetter, in)
		if err != nil {
			return err
		}
		return showDocument(s, output, &out.KitDocument, &out, func(v *view) { renderLetter(v, out) })
	}
	return cmd
}

// kitFlags adds the flags that tailor and letter share, and gives the function that completes the input from them.
func (s *session) kitFlags(cmd *cobra.Command, in *app.KitInput, formats []app.DocumentFormat) (*outputFile, func(jobID string) error) {
	profile := s.profileFlag(cmd)
	output := s.outputFlag(cmd)
	useModel := s.spendingFlags(cmd, &in.MaxTokens)
	choiceFlag(cmd, &in.Format, "format", "by the file's ending unless given", formats)
	choiceFlag(cmd, &in.Design, "design", "modern unless given", typeset.Designs)
	choiceFlag(cmd, &in.Paper, "paper", "by the job's country unless given", typeset.Papers)
	cmd.Flags().BoolVar(&in.UseModel, "reword", false, "have your model reword the lines; a sentence that adds anything is refused")
	noKeep := cmd.Flags().Bool("no-keep", false, "keep no copy of the file with the application")
	return output, func(jobID string) (err error) {
		if !in.UseModel && (cmd.Flags().Changed("model") || cmd.Flags().Changed("max-tokens")) {
			return usagef("no model takes part without --reword")
		}
		if in.Format, err = formatFor(output.path, in.Format, formats); err != nil {
			return err
		}
		if err := output.check(); err != nil {
			return err
		}
		ref, err := profile()
		if err != nil {
			return err
		}
		in.JobID = jobID
		in.Profile = ref.Profile
		in.ProfileName = ref.ProfileName
		in.Keep = output.path != "" && !*noKeep
		return useModel()
	}
}

func formatFor(path string, given app.DocumentFormat, formats []app.DocumentFormat) (app.DocumentFormat, error) {
	ending := app.DocumentFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	known := slices.Contains(formats, ending)
	switch {
	case path == "" && (given == app.FormatPDF || given == app.FormatDOCX):
		return "", usagef("a %s needs a file: add -o FILE", given)
	case path == "":
		return cmp.Or(given, app.FormatMarkdown), nil
	case given != "" && known && given != ending:
		return "", usagef("--format %s does not go with the name %s", given, path)
	case given == "" && !known:
		return "", usageError{job.Errorf(job.InvalidArgument, "the name %s does not tell a format", path).
			WithHint("End it in one of %v, or give --format.", formats)}
	}
	return cmp.Or(given, ending), nil
}

// showDocument writes the file and prints the report. Without a file it prints the document, and the report on stderr.
func showDocument[O any](s *session, output *outputFile, d *app.KitDocument, out *O, report func(*view)) error {
	if output.path != "" {
		if err := output.write(d.Content); err != nil {
			return err
		}
		d.File = output.path
	} else {
		d.Text = string(d.Content)
	}
	return show(s, out, func(v *view, _ *O) {
		if output.path != "" {
			v.wrap("", v.paint(bold, output.path)+" for "+sanitize.Printable(dotted(d.Title, d.Company)))
			report(v)
			renderSpending(v, d.Stages)
		} else {
			v.out.WriteString(sanitize.Printable(d.Text))
			aside := &view{style: style{width: s.errStyle.width}}
			report(aside)
			v.notef("\n%s", strings.TrimSpace(aside.out.String()))
		}
		for _, warning := range d.Warnings {
			v.notef("warning: %s", warning)
		}
		if d.KeptAs != 0 {
			v.notef("A copy is kept with the application. Once you have sent it: jobsift track %s applied", d.JobID)
		}
	})
}
