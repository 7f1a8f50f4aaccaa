package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/document"
	"jobsift/internal/ingest"
	"jobsift/internal/match"
)

func addCommand(s *session) *cobra.Command {
	var in app.AddInput
	cmd := &cobra.Command{
		Use: "add [FILE|TEXT]", Short: "Store one pasted posting, and see its score", Args: cobra.MaximumNArgs(1),
		Long:    "Store one posting given as plain text: an argument, a file, or standard input.\nIts title, company and place are read from the first lines, unless a flag gives them.",
		Example: "  pbpaste | jobsift add --url https://example.com/jobs/42\n  jobsift add posting.txt --company Northwind",
	}
	profile := s.profileFlag(cmd)
	cmd.Flags().StringVar(&in.Title, "title", "", "the job's `TITLE`")
	cmd.Flags().StringVar(&in.Company, "company", "", "the employer's `NAME`")
	cmd.Flags().StringVar(&in.Location, "location", "", "the job's `PLACE`")
	cmd.Flags().StringVar(&in.URL, "url", "", "the posting's `LINK`; it is stored, not fetched")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		if in.Text, err = s.pastedText(cmd, append(args, "-")[0]); err != nil {
			return err
		}
		return run(cmd, s, app.AddPosting, in, renderAdded)
	}
	return cmd
}

// pastedText reads an argument that is -, a file or the text itself. One word that looks like a path is never the text.
func (s *session) pastedText(cmd *cobra.Command, arg string) (string, error) {
	if _, err := os.Stat(arg); err != nil && arg != "-" && (strings.ContainsAny(arg, " \n") || !strings.ContainsAny(arg, `./\`) || strings.HasPrefix(arg, "http")) {
		return arg, nil //nolint:nilerr // it names no file, so it is the text
	}
	if arg == "-" && isTerminal(s.stdin) {
		s.notef("Paste the posting, then press Ctrl-D on an empty line (Ctrl-Z and Enter on Windows).")
	}
	file, err := s.upload(arg)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file.Body, document.MaxBytes+1))
	if err != nil {
		return "", ingest.FileError(file.Name, err)
	}
	if text, isText := document.Decode(data); len(data) == 0 || isText && !strings.HasPrefix(text, "%PDF") && !strings.HasPrefix(text, `{\rtf`) {
		return text, nil
	}
	read, err := document.Read(cmd.Context(), file.Name, data)
	return read.Text, err
}

func renderAdded(v *view, out app.AddOutput) {
	if out.Score == nil {
		v.wrap("", dotted(v.paint(bold, out.Title), out.Company, out.Location, out.ID))
	} else {
		judgement := match.Judgement{
			Score: *out.Score, Verdict: out.Verdict, Factors: out.Factors, Reasons: out.Reasons, Tradeoffs: out.Tradeoffs, DroppedBy: out.DroppedBy,
		}
		renderExplanation(v, app.Explanation{Summary: out.Summary, Judgement: judgement})
	}
	if out.Outcome != "new" {
		v.notef("This job was already in the store (%s).", out.Outcome)
	}
	v.notef("%s", out.Hint)
}
