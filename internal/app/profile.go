package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/profile"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// ProfileRef picks a profile: one given inline, a stored one by name, or with neither the default one.
type ProfileRef struct {
	Profile     *job.Profile `json:"profile,omitempty" jsonschema:"A profile to use for this call only"`
	ProfileName string       `json:"profile_name,omitempty" jsonschema:"A stored profile; the default one unless given"`
}

// ProfileFrom reads the owner's --profile value: a file if there is one, else a stored profile's name.
func (a *App) ProfileFrom(_ context.Context, fileOrName string) (ProfileRef, error) {
	data, err := os.ReadFile(fileOrName)
	if err != nil {
		return ProfileRef{ProfileName: fileOrName}, nil
	}
	p, err := profile.Decode(fileOrName, data)
	return ProfileRef{Profile: &p, ProfileName: strings.TrimSuffix(filepath.Base(fileOrName), filepath.Ext(fileOrName))}, err
}

// profile resolves a reference. The name is the one that labels and cursors are kept under; an inline profile may have none.
func (a *App) profile(ctx context.Context, ref ProfileRef) (store.NamedProfile, error) {
	if ref.Profile != nil {
		checked, err := profile.Check(*ref.Profile)
		return store.NamedProfile{Name: ref.ProfileName, Profile: checked}, err
	}
	stored, err := a.Store.Profiles(ctx)
	if err != nil {
		return store.NamedProfile{}, err
	}
	names := make([]string, len(stored))
	for i, p := range stored {
		if names[i] = p.Name; p.Name == cmp.Or(ref.ProfileName, job.DefaultProfile) || ref.ProfileName == "" && len(stored) == 1 {
			return p, nil
		}
	}
	switch {
	case len(stored) == 0:
		return store.NamedProfile{}, job.Errorf(job.NotFound, "no profile is stored").WithHint("%s", next(ctx,
			"Run `jobsift profile set FILE` with a resume or a profile, or pass --profile FILE.", "Pass a profile inline, or call save_profile (toolset setup)."))
	case ref.ProfileName == "":
		return store.NamedProfile{}, job.Errorf(job.InvalidArgument, "several profiles are stored").WithHint("Name one of: %s.", strings.Join(names, ", "))
	}
	return store.NamedProfile{}, job.Errorf(job.NotFound, "no profile is named %q", words.Clip(ref.ProfileName, 60)).WithHint("The stored ones are: %s.", strings.Join(names, ", "))
}
