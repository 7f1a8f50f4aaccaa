package app

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/resume"
	"jobsift/internal/store"
)

// A career holds a person's name and contacts, so these operations are in no toolset: they are the owner's alone.

// CareerOutput is a profile's career, and what to check in it.
type CareerOutput struct {
	Name   string            `json:"name"`
	Career job.Career        `json:"career"`
	Doubts []message.Message `json:"doubts"`
}

// GetCareer gives the career that is kept with a profile.
var GetCareer = Define(Spec{
	Name: "get_career", Title: "Get the career", Description: "Gives the resume that is kept with a profile, taken apart.",
}, (*App).career)

func (a *App) career(ctx context.Context, in ProfileName) (CareerOutput, error) {
	named, err := a.profile(ctx, ProfileRef{ProfileName: in.Name})
	if err != nil {
		return CareerOutput{}, err
	}
	career := named.Profile.Career
	if career == nil {
		return CareerOutput{}, job.Errorf(job.NotFound, "no career is kept with the profile %s", named.Name).
			WithHint("Store a resume with %s.", message.Do("save_profile"))
	}
	return CareerOutput{Name: named.Name, Career: *career, Doubts: resume.Doubts(*career, named.Profile, a.Now())}, nil
}

// SaveCareerInput is a whole career, as a person has corrected it.
type SaveCareerInput struct {
	Name   string     `json:"profile_name,omitempty"`
	Career job.Career `json:"career"`
}

// SaveCareer replaces a profile's career. The profile follows it, except where the person has changed that by hand.
var SaveCareer = Define(Spec{
	Name: "save_career", Title: "Correct the career", Description: "Replaces the career that is kept with a profile.",
	Writes: true, Destructive: true,
}, func(a *App, ctx context.Context, in SaveCareerInput) (SavedProfile, error) {
	career, err := resume.Correct(in.Career, a.Now())
	if err != nil {
		return SavedProfile{}, err
	}
	if named, err := a.profile(ctx, ProfileRef{ProfileName: in.Name}); err == nil {
		in.Name = named.Name
	}
	return a.updateProfile(ctx, in.Name, false, func(u *profileUpdate) error {
		var earlier store.ResumeReading
		if u.before.Resume != nil {
			earlier = *u.before.Resume
		}
		u.career = &career
		u.Profile.Career = &career
		u.reading = &store.ResumeReading{Suggested: resume.Profile(career, a.Now()), Hash: earlier.Hash}
		return u.follow(career, earlier.Suggested, a.Now())
	})
})

// ExportedCareer is a career as a file of JSON Resume.
type ExportedCareer struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// ExportCareer writes a profile's career as JSON Resume.
var ExportCareer = Define(Spec{Name: "export_career", Title: "Export the career", Description: "Writes a profile's career as JSON Resume."},
	func(a *App, ctx context.Context, in ProfileName) (ExportedCareer, error) {
		kept, err := a.career(ctx, in)
		if err != nil {
			return ExportedCareer{}, err
		}
		content, err := kit.JSONResume(kept.Career)
		return ExportedCareer{Name: kept.Name, Content: string(content)}, err
	})

// ForgottenCareer says what was erased, and what remains.
type ForgottenCareer struct {
	Name string `json:"name"`
	// HadCareer is false when there was only what a model had answered to erase.
	HadCareer    bool `json:"had_career"`
	ModelAnswers int  `json:"model_answers"`
	// Copies are the backups of the store, which may still hold the career.
	Copies []string          `json:"copies"`
	Notes  []message.Message `json:"notes"`
}

// ForgetCareer erases a profile's career from the store, with the cached answers of models about the person. The profile stays.
var ForgetCareer = Define(Spec{
	Name: "forget_career", Title: "Forget the career", Description: "Erases the resume that is kept with a profile; the profile stays.",
	Writes: true, Destructive: true, Long: true,
}, func(a *App, ctx context.Context, in ProfileName) (ForgottenCareer, error) {
	named, err := a.profile(ctx, ProfileRef{ProfileName: in.Name})
	if err != nil {
		return ForgottenCareer{}, err
	}
	out := ForgottenCareer{Name: named.Name, HadCareer: named.Profile.Career != nil}
	if out.ModelAnswers, err = a.eraseCareer(ctx, named.Name); err != nil {
		return out, err
	}
	if out.Copies, err = a.Store.BackupCopies(ctx); err != nil {
		return out, err
	}
	if len(out.Copies) > 0 {
		out.Notes = append(out.Notes, message.New("These backups may still hold it; delete them yourself: %s.", strings.Join(out.Copies, ", ")))
	}
	if named.Profile.Summary != "" {
		out.Notes = append(out.Notes, message.New("The profile still has a summary. Clear it with %s.", message.Do("edit_profile")))
	}
	applications, err := a.Store.Applications(ctx)
	isOwn := func(document job.Attachment) bool { return !document.Posting }
	if slices.ContainsFunc(applications, func(sent *job.Application) bool { return slices.ContainsFunc(sent.Documents, isOwn) }) {
		out.Notes = append(out.Notes, message.New("The documents that you kept with applications stay: see %s.", message.Do("list_applications")))
	}
	return out, err
})

// personalAnswers are the kinds of cached model answer that speak of a job seeker. The cache does not say of which
// profile, so those of all go.
var personalAnswers = []string{rank.StageTriage, rank.StageRead, rank.StageAgent}

func (a *App) eraseCareer(ctx context.Context, name string) (answers int, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		if answers, err = tx.ForgetCached(ctx, "profile"); err != nil {
			return err
		}
		for _, kind := range personalAnswers {
			removed, err := tx.ClearCache(ctx, kind, "")
			if err != nil {
				return err
			}
			answers += removed
		}
		return tx.ForgetCareer(ctx, name)
	})
	if err != nil {
		return 0, err
	}
	return answers, a.Store.Scrub(ctx)
}
