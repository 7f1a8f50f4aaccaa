package cli

import (
	"os"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/message"
	"jobsift/internal/profile"
)

// firstRun is what init prints as JSON.
type firstRun struct {
	Profile *app.SavedProfile `json:"profile,omitempty"`
	app.InitOutput
}

func initCommand(s *session) *cobra.Command {
	var in app.InitInput
	var save app.SaveProfileInput
	cmd := &cobra.Command{
		Use: "init [PROFILE_OR_RESUME]", Short: "Go from a resume to a first real shortlist", Args: cobra.MaximumNArgs(1),
		Long: "Stores the profile, adds the feeds that need no key, syncs and ranks. It is safe to run again.\n" +
			"On a terminal it asks five questions about what it read from a resume; Enter keeps the answer that is filled in.\n" +
			"Searchable feeds are sent the profile's job titles; the resume stays on this machine.",
		Example: `  jobsift init resume.pdf
  jobsift init profile.yaml`,
	}
	noCareerFlag(cmd, &save.NoCareer)
	topFlag(cmd, &in.Limit, 10)
	cmd.Flags().StringVar(&in.Endpoint, "endpoint", "", "a `URL` whose scheme and host replace those of the feeds; it may be private")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var out firstRun
		given := argument(args, 0)
		if _, missing := os.Stat(given); missing != nil && given != "-" && !profile.IsFileName(given) {
			in.ProfileName = given
		}
		if in.ProfileName == "" {
			if out.Profile, err = s.firstProfile(cmd, given, save); err != nil {
				return err
			}
		}
		if out.InitOutput, err = call(cmd.Context(), s, app.Init, in); err != nil {
			return err
		}
		return show(s, out, renderFirstRun)
	}
	return cmd
}

// firstProfile stores the profile in a file. A person at a terminal is then asked to check what a resume gave; with no
// file and no stored profile, they are asked the same from nothing.
func (s *session) firstProfile(cmd *cobra.Command, path string, in app.SaveProfileInput) (*app.SavedProfile, error) {
	var saved app.SavedProfile
	var err error
	if path == "" {
		stored, err := call(cmd.Context(), s, app.ListProfiles, struct{}{})
		if err != nil || len(stored.Profiles) > 0 || !s.interactive() {
			return nil, err
		}
	} else {
		if in.File, err = s.upload(path); err != nil {
			return nil, err
		}
		if saved, err = call(cmd.Context(), s, app.SaveProfile, in); err != nil {
			return nil, err
		}
		if !s.json {
			err = show(s, saved, renderSavedProfile)
		}
		if err != nil || !saved.FromResume || !s.interactive() {
			return &saved, err
		}
	}
	answered := s.askProfile(saved.Profile)
	if len(profile.Changes(saved.Profile, answered)) == 0 {
		return nil, nil
	}
	if saved, err = call(cmd.Context(), s, app.SaveProfile, app.SaveProfileInput{Profile: &answered, Replace: true}); err != nil {
		return nil, err
	}
	return &saved, show(s, saved, renderSavedProfile)
}

func renderFirstRun(v *view, out firstRun) {
	if out.Profile != nil {
		v.linef("")
	}
	out.Sync.Hint = message.Message{}
	renderSync(v, out.Sync)
	if out.Ranking != nil {
		v.linef("")
		renderRanking(v, *out.Ranking)
	}
	if c := out.Coverage; c != nil && !c.Enough {
		v.notef("%s", c.Finding)
		for _, advice := range c.Advice {
			v.notef("- %s", advice)
		}
	}
	v.notef("%s", out.Hint)
}
