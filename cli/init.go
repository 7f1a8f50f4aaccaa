package cli

import (
	"bufio"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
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
	cmd := &cobra.Command{
		Use: "init [PROFILE_OR_RESUME]", Short: "Go from a resume to a first real shortlist", Args: cobra.MaximumNArgs(1),
		Long: "Stores the profile, adds the feeds that need no key, syncs and ranks. It is safe to run again.\n" +
			"Searchable feeds are sent the profile's job titles; the resume stays on this machine.",
		Example: `  jobsift init resume.pdf
  jobsift init profile.yaml`,
	}
	topFlag(cmd, &in.Limit, 10)
	cmd.Flags().StringVar(&in.Endpoint, "endpoint", "", "a `URL` whose scheme and host replace those of the feeds; it may be private")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var out firstRun
		given := argument(args, 0)
		if _, missing := os.Stat(given); missing != nil && given != "-" && !profile.IsFileName(given) {
			in.ProfileName, given = given, ""
		}
		if in.ProfileName == "" {
			if out.Profile, err = s.firstProfile(cmd, given); err != nil {
				return err
			}
		}
		if out.Profile != nil && !s.json {
			if err := show(s, *out.Profile, renderSavedProfile); err != nil {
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

// firstProfile stores the profile in a file. With no file and no stored profile, it asks a person who is there.
func (s *session) firstProfile(cmd *cobra.Command, path string) (*app.SavedProfile, error) {
	in := app.SaveProfileInput{Name: job.DefaultProfile}
	if path != "" {
		file, err := s.upload(path)
		if in.File = file; err != nil {
			return nil, err
		}
	} else {
		stored, err := call(cmd.Context(), s, app.ListProfiles, struct{}{})
		if err != nil || len(stored.Profiles) > 0 || !s.interactive() {
			return nil, err
		}
		if in.Profile = s.askProfile(); in.Profile == nil {
			return nil, nil
		}
	}
	saved, err := call(cmd.Context(), s, app.SaveProfile, in)
	return &saved, err
}

// askProfile gives nil when the person names no job.
func (s *session) askProfile() *job.Profile {
	answers := bufio.NewReader(s.stdin)
	var p job.Profile
	for title := range strings.SplitSeq(s.prompt(answers, "Which jobs are you looking for? (titles, with commas between them)"), ",") {
		if title = strings.TrimSpace(title); title != "" {
			p.TargetTitles = append(p.TargetTitles, title)
		}
	}
	if len(p.TargetTitles) == 0 {
		return nil
	}
	if home := s.prompt(answers, "Where do you live? (City, Country)"); home != "" {
		p.Locations = []string{home}
	}
	return &p
}

func renderFirstRun(v *view, out firstRun) {
	if out.Profile != nil {
		v.linef("")
	}
	out.Sync.Hint = message.Message{}
	if renderSync(v, out.Sync); out.Ranking != nil {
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
