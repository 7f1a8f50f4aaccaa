package app

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/profile"
	"jobsift/internal/resume"
	"jobsift/internal/store"
)

// SaveProfileInput is a profile to store: fields, a resume, or a resume with fields that correct it.
type SaveProfileInput struct {
	Name string `json:"profile_name,omitempty" jsonschema:"The name to store it under; default unless given"`
	// Profile's Career, if it has one, is stored as a resume's would be.
	Profile    *job.Profile `json:"profile,omitempty" jsonschema:"The fields to set; an empty list clears one. They override resume_text"`
	ResumeText string       `json:"resume_text,omitempty" jsonschema:"A resume as plain text, Markdown or JSON Resume"`
	// File is a profile or resume file, which only the owner can hand over.
	File     *Upload `json:"-"`
	Replace  bool    `json:"replace,omitempty" jsonschema:"Drop every stored field that is not given"`
	NoCareer bool    `json:"no_career,omitempty" jsonschema:"Do not keep the resume, only the profile that it suggests"`
	Preview  bool    `json:"preview,omitempty" jsonschema:"Only show the profile; store nothing"`
	// fields are the keys of Profile as a client sent them, which tells a false from a key that is left out.
	fields profile.Fields
}

// UnmarshalJSON also notes which of the profile's keys are given.
func (in *SaveProfileInput) UnmarshalJSON(data []byte) error {
	type plain SaveProfileInput
	var given struct{ Profile profile.Fields }
	if err := json.Unmarshal(data, &given); err != nil {
		return err
	}
	in.fields = given.Profile
	return json.Unmarshal(data, (*plain)(in))
}

// SavedProfile is a profile as it was stored, and what a person should check in it.
type SavedProfile struct {
	store.NamedProfile
	FromResume bool `json:"from_resume"`
	// Replaced says that a profile of that name was stored before, and Changes how this one differs from it.
	Replaced  bool              `json:"replaced"`
	Changes   []profile.Change  `json:"changes"`
	HasCareer bool              `json:"has_career"`
	Warnings  []message.Message `json:"warnings"`
	Findings  []job.Finding     `json:"findings"`
}

// SaveProfile stores a profile, or works one out from a resume.
var SaveProfile = Define(Spec{
	Name: "save_profile", Title: "Save a profile", Toolsets: []Toolset{ToolsetSetup}, Writes: true, Destructive: true,
	Description: "Stores what a person is looking for. Give fields in profile, or resume_text, from which titles, skills, years, level, " +
		"place, languages and licences are read with no model. Stored fields that are not given stay, and so does what the person " +
		"corrected, unless replace is set. The resume is kept in the store as their career, unless no_career is set; their name and " +
		"contacts are in no reply. Show the result and its warnings to the person, then call rank_jobs.",
}, (*App).saveProfile)

// Bytes reads the whole of an upload, up to one byte past what document reads.
func (u Upload) Bytes() ([]byte, error) {
	return io.ReadAll(io.LimitReader(u.Body, document.MaxBytes+1))
}

func (a *App) saveProfile(ctx context.Context, in SaveProfileInput) (SavedProfile, error) {
	read, err := a.readProfileInput(ctx, in)
	if err != nil {
		return SavedProfile{}, err
	}
	return a.updateProfile(ctx, in.Name, in.Preview, func(u *profileUpdate) (err error) {
		u.FromResume = read.FromResume
		u.Findings = read.Findings
		if in.Replace {
			u.Profile = job.Profile{Career: u.Profile.Career}
		}
		if read.FromResume {
			err = u.takeResume(read.Profile, in, a.Now())
		} else {
			u.Profile, err = profile.Overlay(u.Profile, read.Fields)
		}
		if err != nil || in.Profile == nil {
			return err
		}
		if career := in.Profile.Career; career != nil && !in.NoCareer && hashOf(career) != hashOf(u.before.Profile.Career) {
			u.career = career
			u.Profile.Career = career
			u.reading = &store.ResumeReading{Suggested: resume.Profile(*career, a.Now()), Hash: hashOf(career)}
		}
		if in.fields == nil {
			in.fields = profile.FieldsOf(*in.Profile)
		}
		u.Profile, err = profile.Overlay(u.Profile, in.fields)
		return err
	})
}

func (a *App) readProfileInput(ctx context.Context, in SaveProfileInput) (profile.Reading, error) {
	if in.ResumeText != "" {
		in.File = &Upload{Name: "the resume", Body: strings.NewReader(in.ResumeText)}
	}
	switch {
	case in.File == nil && in.Profile == nil:
		return profile.Reading{}, job.Errorf(job.InvalidArgument, "there is nothing to save").WithHint("Give profile, resume_text or both.")
	case in.File == nil:
		// A number that JSON cannot hold would be lost on the way to fields.
		_, err := profile.Check(*in.Profile)
		return profile.Reading{}, err
	}
	data, err := in.File.Bytes()
	if err != nil {
		return profile.Reading{}, err
	}
	return profile.Read(ctx, in.File.Name, data, a.Now())
}
