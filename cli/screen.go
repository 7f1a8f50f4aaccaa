package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/document"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
	"jobsift/internal/workspace"
)

// reportFormats are the documents that a screening can be printed as, beside --json.
var reportFormats = []rank.Format{rank.Markdown, rank.CSV, rank.JSON}

func screenCommand(s *session) *cobra.Command {
	var in recruiter.ScreenInput
	var format rank.Format
	cmd := &cobra.Command{
		Use: "screen JOB --resumes DIR", Short: "Rank a folder of resumes for a job, with the evidence, and review them",
		Long: `JOB is a description's file (- for standard input), a stored job's id, or plain words.
On a terminal, the review then waits for your commands. The same job and folder take it up again.`,
		Example: `  jobsift screen job.md --resumes applicants/
  jobsift screen "senior python backend engineer" --resumes applicants.zip --format csv > shortlist.csv
  jobsift screen --review 3f9a1c2e`,
	}
	flags := cmd.Flags()
	openFolder := s.workspaceFlags(cmd)
	resumes := flags.StringP("resumes", "r", "", "the `FOLDER` or ZIP that holds the resumes")
	flags.StringVar(&in.ReviewID, "review", "", "take up the review with this `ID`, in place of JOB")
	flags.IntVarP(&in.Limit, "top", "n", 10, "how many candidates to show, up to 10,000")
	flags.BoolVar(&in.Semantic, "semantic", false, "add a factor from the embedding model")
	flags.BoolVar(&in.Reread, "reread", false, "read every file again, those of forgotten people too")
	webSearch := flags.Bool("web-search", false, "add market context to the deep read, from the search server in the settings")
	noReview := flags.Bool("no-review", false, "print the ranking and stop, also on a terminal")
	choiceFlag(cmd, &format, "format", "print a document", reportFormats)
	useModel := s.reviewModelFlags(cmd, &in.ModelUse)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx := cmd.Context()
		s.json = s.json || format == rank.JSON
		if (len(args) == 0) == (in.ReviewID == "") {
			return usagef("give a job (a file, a stored job's id or plain words), or --review")
		}
		if err := cmp.Or(useModel(), s.nameJob(strings.Join(args, " "), &in)); err != nil {
			return err
		}
		if in.Files, in.Resumes, err = s.openResumes(cmd, openFolder, *resumes, in.ReviewID == ""); err != nil {
			return err
		}
		if in.Files != nil {
			defer func() { _ = in.Files.Close() }()
		}
		out, err := call(ctx, s, recruiter.ScreenResumes, in)
		if err != nil {
			return err
		}
		r := &reviewer{session: s, files: in.Files, top: in.Limit, use: in.ModelUse, webSearch: *webSearch}
		r.ref.ReviewID = out.ReviewID
		if s.interactive() && !*noReview && format == "" && out.Assessed > 0 {
			return cmp.Or(show(s, out, renderScreening(false)), r.loop(ctx))
		}
		if *webSearch && !s.json && format == "" {
			return cmp.Or(show(s, out, renderScreening(true)), r.deepRead(ctx, nil))
		} else if *webSearch {
			s.notef("--web-search belongs to the deep read: run `jobsift review screen --web-search`.")
		}
		return showScreening(s, out, format)
	}
	return cmd
}

// reviewModelFlags adds --mode, --model and --max-tokens, and gives the function that applies them.
func (s *session) reviewModelFlags(cmd *cobra.Command, use *recruiter.ModelUse) func() error {
	choiceFlag(cmd, &use.Mode, "mode", "whether a model reads the resumes, without names or contacts", recruiter.ScreenModes)
	return s.spendingFlags(cmd, &use.MaxTokens)
}

// nameJob tells a file from the words or the id of a job.
func (s *session) nameJob(value string, in *recruiter.ScreenInput) (err error) {
	if namesFile(value) {
		in.JobUpload, err = s.upload(value)
	} else {
		in.Job = value
	}
	return err
}

// namesFile reports whether a value is standard input, a file, or what can only be a file's name.
func namesFile(value string) bool {
	if _, err := os.Stat(value); value == "-" || err == nil && !isFolder(value) {
		return true
	}
	likePath := !strings.ContainsAny(value, " \n") || strings.ContainsAny(value, `/\`)
	return document.Supported(value) && likePath && !strings.Contains(value, "://")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// openResumes opens what --resumes names: a folder, or the folder of a ZIP or a single file, whose name it gives.
// It opens nothing when no flag says where the resumes are and they are not required.
func (s *session) openResumes(cmd *cobra.Command, open func(string) (workspace.Files, error), path string, required bool) (files workspace.Files, inside string, err error) {
	a, err := s.app(cmd.Context())
	if err != nil {
		return nil, "", err
	}
	if path == "" && !cmd.Flags().Changed("mcp-url") && !cmd.Flags().Changed("require-mcp") {
		if !required {
			return nil, "", nil
		}
		if a.Config.Files.Root == "" && a.Config.Files.URL == "" {
			return nil, "", usagef("say where the resumes are, with --resumes DIR")
		}
	}
	if !isFolder(path) && (document.Supported(path) || screen.IsArchive(path)) {
		inside = filepath.Base(path)
		path = filepath.Dir(path)
	}
	files, err = open(path)
	return files, inside, err
}

func showScreening(s *session, out recruiter.ScreenOutput, format rank.Format) error {
	if format == "" {
		return show(s, out, renderScreening(true))
	}
	return show(s, out, func(v *view, out recruiter.ScreenOutput) {
		renderOutcome(v, out.ModelOutcome)
		if format == rank.CSV {
			v.out.WriteString(out.CSV())
		} else {
			v.out.WriteString(out.Markdown())
		}
	})
}
