package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/profile"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// ProfileRef picks a profile: one given inline, a stored one by name, or with neither the default one.
type ProfileRef struct {
	Profile     *job.Profile `json:"profile,omitempty" jsonschema:"For this call only. With target_titles and skills or locations it stands alone; else it changes those keys of the stored one"`
	ProfileName string       `json:"profile_name,omitempty" jsonschema:"A stored profile; the default one unless given"`
	// whole says that Profile stands alone, however little it holds.
	whole bool
}

// ProfileFrom reads the owner's --profile value: a profile or resume file if there is one, else a stored profile's name.
func (a *App) ProfileFrom(ctx context.Context, fileOrName string) (ProfileRef, error) {
	if info, err := os.Stat(fileOrName); (err != nil || info.IsDir()) && !profile.IsFileName(fileOrName) {
		return ProfileRef{ProfileName: fileOrName}, nil
	}
	data, err := document.Load(fileOrName)
	if err != nil {
		return ProfileRef{}, err
	}
	read, err := profile.Read(ctx, fileOrName, data, a.Now())
	return ProfileRef{Profile: &read.Profile, ProfileName: strings.TrimSuffix(filepath.Base(fileOrName), filepath.Ext(fileOrName))}, err
}

// profile resolves a reference. The name is the one that labels and cursors are kept under; an inline profile may have none.
func (a *App) profile(ctx context.Context, ref ProfileRef) (store.NamedProfile, error) {
	if ref.Profile != nil {
		return a.passedProfile(ctx, ref)
	}
	stored, err := a.Store.Profiles(ctx)
	if err != nil {
		return store.NamedProfile{}, err
	}
	names := make([]string, len(stored))
	for i, p := range stored {
		names[i] = p.Name
		if p.Name == cmp.Or(ref.ProfileName, job.DefaultProfile) || ref.ProfileName == "" && len(stored) == 1 {
			return p, nil
		}
	}
	switch {
	case len(stored) == 0:
		return store.NamedProfile{}, job.Errorf(job.NotFound, "no profile is stored").
			WithHint("Store a resume or a profile with %s, or pass one as %s.", message.Do("save_profile"), message.Argument("profile", ""))
	case ref.ProfileName == "":
		return store.NamedProfile{}, job.Errorf(job.InvalidArgument, "several profiles are stored").
			WithHint("Name one of: %s.", strings.Join(names, ", "))
	}
	return store.NamedProfile{}, job.Errorf(job.NotFound, "no profile is named %q", words.Clip(ref.ProfileName, 60)).
		WithHint("The stored ones are: %s.", strings.Join(names, ", "))
}

// passedProfile gives a profile that describes a person as it is, and lays any other over the stored one, if there is one.
func (a *App) passedProfile(ctx context.Context, ref ProfileRef) (store.NamedProfile, error) {
	passed := *ref.Profile
	describesPerson := passed.Career != nil || len(passed.TargetTitles) > 0 && len(passed.Skills)+len(passed.Locations) > 0
	if !ref.whole && !describesPerson {
		for _, name := range []string{ref.ProfileName, ""} {
			stored, err := a.profile(ctx, ProfileRef{ProfileName: name})
			if job.HasCode(err, job.NotFound) {
				continue
			}
			if err == nil {
				stored.Profile, err = profile.Overlay(stored.Profile, profile.FieldsOf(passed))
			}
			stored.Name = cmp.Or(ref.ProfileName, stored.Name)
			return stored, err
		}
	}
	checked, err := profile.Check(passed)
	return store.NamedProfile{Name: ref.ProfileName, Profile: checked}, err
}

// ProfileName picks a stored profile.
type ProfileName struct {
	Name string `json:"profile_name,omitempty" jsonschema:"A stored profile; the default one unless given"`
}

// ProfileOutput is a stored profile.
type ProfileOutput struct {
	store.NamedProfile
	// Others are the names of the other stored profiles.
	Others    []string `json:"other_profiles"`
	HasCareer bool     `json:"has_career" jsonschema:"Whether the person's resume is kept with the profile"`
}

// GetProfile gives a stored profile.
var GetProfile = Define(Spec{
	Name: "get_candidate_profile", Title: "Get the person's profile", Toolsets: []Toolset{ToolsetJobs},
	Description: "Gives the stored profile that rankings use: wanted titles, skills, level, places, pay and exclusions, " +
		"and the names of any other profiles. Call rank_jobs next.",
}, func(a *App, ctx context.Context, in ProfileName) (out ProfileOutput, err error) {
	if out.NamedProfile, err = a.profile(ctx, ProfileRef{ProfileName: in.Name}); err != nil {
		return out, err
	}
	out.HasCareer = out.Profile.Career != nil
	out.Profile = visibleProfile(ctx, out.Profile)
	stored, err := a.Store.Profiles(ctx)
	for _, p := range stored {
		if p.Name != out.Name {
			out.Others = append(out.Others, p.Name)
		}
	}
	return out, err
})

// visibleProfile gives the owner a profile whole, and anyone else, or the owner's model, only its facts.
func visibleProfile(ctx context.Context, p job.Profile) job.Profile {
	if caller := CallerOf(ctx); caller.Owner && !caller.Brief {
		return p
	}
	return profile.ForModel(p)
}

// ProfilesOutput lists the stored profiles, by name.
type ProfilesOutput struct {
	Profiles []store.NamedProfile `json:"profiles"`
	More
}

// ListProfiles gives every stored profile.
var ListProfiles = Define(Spec{Name: "list_profiles", Title: "List profiles", Description: "Lists the stored profiles."},
	func(a *App, ctx context.Context, _ struct{}) (out ProfilesOutput, err error) {
		out.Profiles, err = a.Store.Profiles(ctx)
		if len(out.Profiles) == 0 {
			out.Hint = message.New("No profile is stored. Store a resume or a profile with %s.", message.Do("save_profile"))
		}
		return out, err
	})

// RemoveProfile deletes a profile and gives what it held. Its labels stay, for a later profile of that name.
var RemoveProfile = Define(Spec{
	Name: "remove_profile", Title: "Remove a profile", Description: "Removes a stored profile and its career; its labels stay.",
	Writes: true, Destructive: true,
}, func(a *App, ctx context.Context, in ProfileName) (store.NamedProfile, error) {
	named, err := a.profile(ctx, ProfileRef{ProfileName: in.Name})
	if err != nil {
		return named, err
	}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.DeleteProfile(ctx, named.Name)
		return err
	})
	if err == nil && named.Profile.Career != nil {
		_, err = a.eraseCareer(ctx, named.Name)
	}
	return named, err
})
