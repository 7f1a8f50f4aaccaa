package cli

import (
	"time"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/profile"
	"jobsift/internal/resume"
)

func careerCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "career", Short: "Show, correct, export or forget the resume that is kept with a profile",
		Long: "A career is your resume taken apart: jobs, education, licences, languages and skills. Jobs are held against its lines.\n" +
			"`jobsift profile set RESUME` stores one. NAME is a profile's name.",
	}
	cmd.AddCommand(&cobra.Command{
		Use: "show [NAME]", Short: "Show what was read from your resume, and what is doubtful", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.GetCareer, app.ProfileName{Name: argument(args, 0)}, renderCareer)
		},
	}, careerEditCommand(s), careerSetCommand(s), careerExportCommand(s), &cobra.Command{
		Use: "forget [NAME]", Short: "Erase your resume from the store; the profile stays", Args: cobra.MaximumNArgs(1),
		Long: "Erases the career and the cached answers of models about job seekers, and rebuilds the store so that no trace is left.\n" +
			"It names the backups that may still hold them.",
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.ForgetCareer, app.ProfileName{Name: argument(args, 0)}, renderForgottenCareer)
		},
	})
	return cmd
}

func careerEditCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "edit [NAME]", Short: "Correct the career in your editor", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			kept, err := call(cmd.Context(), s, app.GetCareer, app.ProfileName{Name: argument(args, 0)})
			if err != nil {
				return err
			}
			edited, err := edit(cmd.Context(), s, resume.Editable(kept.Career), editable[job.Career]{
				name: "career", decode: decodeCareer, store: "career set",
				note: "Save and close to store the career. A role has title, employer, place, dates, bullets and kind: " + listOfValues(job.RoleKinds),
			})
			if err != nil {
				return err
			}
			return run(cmd, s, app.SaveCareer, app.SaveCareerInput{Name: kept.Name, Career: edited}, renderSavedCareer)
		},
	}
}

// decodeCareer also checks the career, so that a fault shows while the edited file is still there.
func decodeCareer(name string, data []byte) (job.Career, error) {
	career, err := profile.DecodeCareer(name, data)
	if err != nil {
		return career, err
	}
	return resume.Correct(career, time.Now())
}

func careerSetCommand(s *session) *cobra.Command {
	var in app.SaveCareerInput
	cmd := &cobra.Command{
		Use: "set FILE", Short: "Store a corrected career from a file, as `career show --json` prints it", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := s.upload(args[0])
			if err != nil {
				return err
			}
			data, err := file.Bytes()
			if err != nil {
				return err
			}
			if in.Career, err = profile.DecodeCareer(file.Name, data); err != nil {
				return err
			}
			return run(cmd, s, app.SaveCareer, in, renderSavedCareer)
		},
	}
	cmd.Flags().StringVar(&in.Name, "name", "", "the `NAME` of the profile")
	return cmd
}

func careerExportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "export [NAME]", Short: "Write the career as JSON Resume", Args: cobra.MaximumNArgs(1),
		Example: "  jobsift career export -o resume.json",
	}
	file := s.outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		exported, err := call(cmd.Context(), s, app.ExportCareer, app.ProfileName{Name: argument(args, 0)})
		if err != nil {
			return err
		}
		if file.path == "" {
			_, err = s.stdout.Write([]byte(exported.Content))
			return err
		}
		if err := file.write([]byte(exported.Content)); err != nil {
			return err
		}
		return show(s, map[string]string{"path": file.path}, func(v *view, _ map[string]string) { v.notef("Wrote %s.", file.path) })
	}
	return cmd
}
