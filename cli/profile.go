package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

func profileCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "profile", Short: "Say what you are looking for, from a resume or by hand",
		Long: `A profile is read from a resume, or written in JSON, YAML or TOML. Every key is optional:

  target_titles: [Backend Engineer]
  skills: [Go, PostgreSQL]
  years_experience: 5
  locations: ["Berlin, Germany"]
  minimum_salary: 70k EUR a year`,
	}
	cmd.AddCommand(profileSetCommand(s), profileEditCommand(s), &cobra.Command{
		Use: "show [NAME]", Short: "Show a stored profile", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.GetProfile, app.ProfileName{Name: argument(args, 0)}, func(v *view, out app.ProfileOutput) {
				renderProfile(v, out.NamedProfile)
				if out.HasCareer {
					v.notef("Your resume is kept with it: see `jobsift career show`.")
				}
				if len(out.Others) > 0 {
					v.notef("Other profiles: %s.", list(out.Others))
				}
			})
		},
	}, &cobra.Command{
		Use: "list", Short: "List the stored profiles", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ListProfiles, struct{}{}, renderProfiles)
		},
	}, &cobra.Command{
		Use: "remove NAME", Short: "Remove a stored profile and its career; its labels stay", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.RemoveProfile, app.ProfileName{Name: args[0]}, func(v *view, out store.NamedProfile) {
				v.linef("Removed the profile %s.", out.Name)
			})
		},
	})
	return cmd
}

// argument gives the nth argument; "" when there are fewer.
func argument(args []string, n int) string {
	if n < len(args) {
		return args[n]
	}
	return ""
}

// upload reads the file that an argument names, or standard input for "-".
func (s *session) upload(path string) (*app.Upload, error) {
	if path == "-" {
		return &app.Upload{Name: "standard input", Body: s.stdin}, nil
	}
	data, err := document.Load(path)
	return &app.Upload{Name: path, Body: bytes.NewReader(data)}, err
}

func profileSetCommand(s *session) *cobra.Command {
	var in app.SaveProfileInput
	cmd := &cobra.Command{
		Use: "set FILE", Short: "Store a profile from a resume or a profile file", Args: cobra.ExactArgs(1),
		Long: `A resume may be PDF, DOCX, ODT, RTF, HTML, Markdown, text, LaTeX, JSON Resume, Europass, RenderCV, Reactive Resume
or LinkedIn's data export. It is kept in the store as your career, unless you give --no-career.

What the file does not mention stays as it is stored, and so does what you corrected by hand.`,
		Example: `  jobsift profile set resume.pdf
  jobsift profile set data-roles.yaml --name data`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if in.File, err = s.upload(args[0]); err != nil {
				return err
			}
			return run(cmd, s, app.SaveProfile, in, renderSavedProfile)
		},
	}
	cmd.Flags().StringVar(&in.Name, "name", job.DefaultProfile, "the `NAME` to store it under")
	cmd.Flags().BoolVar(&in.Replace, "replace", false, "drop all that is stored in the profile and the file does not give")
	noCareerFlag(cmd, &in.NoCareer)
	cmd.Flags().BoolVar(&in.Preview, "dry-run", false, "show the profile and store nothing")
	return cmd
}

func noCareerFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "no-career", false, "do not keep the resume in the store, only the profile that it suggests")
}
