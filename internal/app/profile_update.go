package app

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/normalize/place"
	"jobsift/internal/profile"
	"jobsift/internal/resume"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// profileUpdate is a stored profile while it is being changed.
type profileUpdate struct {
	before store.NamedProfile
	exists bool
	SavedProfile
	// career and reading are stored too, if they are set.
	career  *job.Career
	reading *store.ResumeReading
	// doubted says that the warnings hold what is doubtful in the career.
	doubted bool
}

// updateProfile changes the profile of a name, or an empty one, and stores the result unless it is a preview.
func (a *App) updateProfile(ctx context.Context, name string, preview bool, change func(*profileUpdate) error) (SavedProfile, error) {
	var u profileUpdate
	var err error
	if u.Name, err = profile.CheckName(name); err != nil {
		return SavedProfile{}, err
	}
	apply := func(reader *store.Reader) error {
		stored, err := reader.Profiles(ctx)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(stored, func(p store.NamedProfile) bool { return p.Name == u.Name }); at >= 0 {
			u.before = stored[at]
			u.exists = true
			u.Profile = u.before.Profile
		}
		return change(&u)
	}
	if preview {
		err = apply(&a.Store.Reader)
	} else {
		err = a.Store.Write(ctx, func(tx *store.Tx) error {
			if err := apply(&tx.Reader); err != nil {
				return err
			}
			return a.storeUpdate(ctx, tx, &u)
		})
	}
	if err != nil {
		return SavedProfile{}, err
	}
	u.HasCareer = u.Profile.Career != nil
	// Other titles may make a career changer of the person.
	if u.HasCareer && !u.doubted && !slices.Equal(u.Profile.TargetTitles, u.before.Profile.TargetTitles) {
		u.Warnings = append(u.Warnings, resume.Doubts(*u.Profile.Career, u.Profile, a.Now())...)
	}
	u.Warnings = append(u.Warnings, profileWarnings(u.Profile)...)
	u.Profile = visibleProfile(ctx, u.Profile)
	if u.exists {
		u.Changes = profile.Changes(visibleProfile(ctx, u.before.Profile), u.Profile)
	}
	return u.SavedProfile, nil
}

func (a *App) storeUpdate(ctx context.Context, tx *store.Tx, u *profileUpdate) error {
	now := a.Now()
	u.UpdatedAt = job.Stamp(now)
	u.Replaced = u.exists
	if u.career != nil {
		if err := tx.PutCareer(ctx, u.Name, *u.career); err != nil {
			return err
		}
	}
	if u.reading != nil {
		if err := tx.PutResumeReading(ctx, u.Name, *u.reading); err != nil {
			return err
		}
	}
	return tx.PutProfile(ctx, u.Name, u.Profile, now)
}

// takeResume keeps a resume's career, and merges the profile that it suggests into the stored one.
func (u *profileUpdate) takeResume(suggested job.Profile, in SaveProfileInput, now time.Time) error {
	career := suggested.Career
	kept := u.before.Profile.Career
	var earlier store.ResumeReading
	if u.before.Resume != nil && !in.Replace {
		earlier = *u.before.Resume
	}
	u.reading = &store.ResumeReading{Suggested: suggested, Hash: hashOf(career)}
	corrected := kept != nil && earlier.Hash != "" && hashOf(kept) != earlier.Hash
	switch {
	case in.NoCareer:
		u.reading.Hash = earlier.Hash
		if kept != nil {
			u.warn("The career of an earlier resume is still kept. Erase it with %s.", message.Do("forget_career"))
		}
	case corrected && u.reading.Hash == earlier.Hash:
		career = kept
		u.reading.Suggested = resume.Profile(*kept, now)
		u.warn("This resume was read before, so your corrections of its career stay. Read it afresh with %s.", message.Argument("replace", ""))
	default:
		u.career = career
		u.Profile.Career = career
		if corrected {
			u.warn("This resume takes the place of the career that you had corrected.")
		}
	}
	u.Profile.TargetTitles = slices.DeleteFunc(slices.Clone(u.Profile.TargetTitles), func(title string) bool {
		return words.Key(title) == words.Key(career.Identity.Name)
	})
	return u.follow(*career, earlier.Suggested, now)
}

// follow merges what the update's reading suggests into its profile, and says what is doubtful in the career.
func (u *profileUpdate) follow(career job.Career, earlier job.Profile, now time.Time) error {
	merged, overruled, err := profile.MergeResume(u.Profile, earlier, u.reading.Suggested)
	u.Profile = merged
	for _, change := range overruled {
		u.warn("The profile keeps %q, where the resume suggests %q. Take the resume's with %s.",
			change.Before, change.After, message.Do("edit_profile"))
	}
	u.doubted = true
	u.Warnings = append(u.Warnings, resume.Doubts(career, merged, now)...)
	return err
}

func (u *profileUpdate) warn(key string, args ...any) {
	u.Warnings = append(u.Warnings, message.New(key, args...))
}

func hashOf(career *job.Career) string {
	encoded, _ := json.Marshal(career) // A career is only texts.
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}

func profileWarnings(p job.Profile) []message.Message {
	var warnings []message.Message
	if len(p.TargetTitles) == 0 {
		warnings = append(warnings, message.New("No job title is given, so the line of work is a guess."))
	}
	if len(p.Locations) == 0 {
		warnings = append(warnings, message.New("No place is given, so jobs anywhere pass."))
	}
	for _, location := range slices.Concat(p.Locations, p.LicensedIn) {
		if len(place.Parse(location)) == 0 {
			warnings = append(warnings, message.New("%q is not a known place: write it as \"City, Country\".", location))
		}
	}
	return warnings
}
