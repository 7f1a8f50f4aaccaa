package cli

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"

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
  minimum_salary: {amount: 70000, currency: EUR, period: year}`,
	}
	cmd.AddCommand(profileSetCommand(s), profileEditCommand(s), &cobra.Command{
		Use: "show [NAME]", Short: "Show a stored profile", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.GetProfile, app.ProfileName{Name: argument(args, 0)}, func(v *view, out app.ProfileOutput) {
				if renderProfile(v, out.NamedProfile); len(out.Others) > 0 {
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
		Use: "remove NAME", Short: "Remove a stored profile; its labels stay", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.RemoveProfile, app.ProfileName{Name: args[0]}, func(v *view, out store.NamedProfile) { v.linef("Removed the profile %s.", out.Name) })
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
		Use: "set FILE", Short: "Store a profile from a resume (PDF, DOCX, ODT, Markdown, text, JSON Resume) or a profile file", Args: cobra.ExactArgs(1),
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
	cmd.Flags().BoolVar(&in.Preview, "dry-run", false, "show the profile and store nothing")
	return cmd
}

func renderSavedProfile(v *view, out app.SavedProfile) {
	renderProfile(v, out.NamedProfile)
	for _, finding := range out.Findings {
		v.notef("Left out of the file: %s (%d).", finding.Kind, finding.Count)
	}
	for _, warning := range out.Warnings {
		v.notef("%s", warning)
	}
	if out.FromResume && out.UpdatedAt != "" {
		v.notef("This was read from a resume. Correct it, or add pay and other wishes, with `jobsift profile edit %s`.", out.Name)
	}
}

func renderProfiles(v *view, out app.ProfilesOutput) {
	var rows [][]string
	for _, p := range out.Profiles {
		rows = append(rows, []string{p.Name, list(p.Profile.TargetTitles), dotted(p.Profile.Locations...), day(p.UpdatedAt)})
	}
	if v.notef("%s", out.Hint); len(rows) > 0 {
		v.table([]string{"NAME", "TITLES", "PLACES", "UPDATED"}, rows)
	}
}

func renderProfile(v *view, named store.NamedProfile) {
	p := named.Profile
	when := func(set bool, text string) string {
		if set {
			return text
		}
		return ""
	}
	figure := func(value *float64, unit string) string {
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(*value, 'f', -1, 64) + unit
	}
	pay := when(p.MinimumSalaryBRL > 0, job.Pay{Min: p.MinimumSalaryBRL, Currency: "BRL", Period: job.Month}.String())
	if least := p.MinimumSalary; least != nil && least.Amount > 0 {
		pay = job.Pay{Min: least.Amount, Currency: least.Currency, Period: least.Period}.String()
	}
	var types, rates []string
	for _, kind := range p.EmploymentTypes {
		types = append(types, string(kind))
	}
	for _, code := range slices.Sorted(maps.Keys(p.ExchangeRates)) {
		rates = append(rates, fmt.Sprintf("%s %v", code, p.ExchangeRates[code]))
	}
	v.heading("Profile " + named.Name)
	v.fields(
		[2]string{"Titles", dotted(p.TargetTitles...)}, [2]string{"Skills", list(p.Skills)},
		[2]string{"Level", dotted(string(p.Seniority), figure(p.YearsExperience, " years"))},
		[2]string{"Places", dotted(dotted(p.Locations...), figure(p.RadiusKm, " km around"), when(p.RemoteRequired, "remote only"), when(p.NeedsSponsorship, "needs sponsorship"))},
		[2]string{"Pay", pay}, [2]string{"Rates", list(rates)}, [2]string{"Employment", list(types)},
		[2]string{"Languages", list(p.Languages)}, [2]string{"Credentials", list(p.Credentials)},
		[2]string{"Not titles", dotted(p.ExcludeTitles...)}, [2]string{"Not companies", dotted(p.ExcludeCompanies...)},
		[2]string{"Posted", when(p.MaxAgeDays > 0, fmt.Sprintf("within %d days", p.MaxAgeDays))}, [2]string{"Summary", p.Summary},
	)
}
