package app

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/profile"
	"jobsift/internal/store"
)

// SaveProfileInput is a profile to store: fields, a resume, or a resume with fields that correct it.
type SaveProfileInput struct {
	Name       string       `json:"profile_name,omitempty" jsonschema:"The name to store it under; default unless given"`
	Profile    *job.Profile `json:"profile,omitempty" jsonschema:"The fields. With resume_text, they override what it says"`
	ResumeText string       `json:"resume_text,omitempty" jsonschema:"A resume as plain text, Markdown or JSON Resume"`
	// File is a profile or resume file, which only the owner can hand over.
	File    *Upload `json:"-"`
	Preview bool    `json:"preview,omitempty" jsonschema:"Only show the profile; store nothing"`
}

// SavedProfile is a profile as it was stored, and what a person should check in it.
type SavedProfile struct {
	store.NamedProfile
	FromResume bool          `json:"from_resume"`
	Replaced   bool          `json:"replaced"`
	Warnings   []string      `json:"warnings"`
	Findings   []job.Finding `json:"findings"`
}

// SaveProfile stores a profile, or works one out from a resume.
var SaveProfile = Define(Spec{
	Name: "save_profile", Title: "Save a profile", Toolsets: []Toolset{ToolsetSetup}, Writes: true, Destructive: true,
	Description: "Stores what a person is looking for, replacing the profile of that name. Give fields in profile, or resume_text, from which titles, skills, " +
		"years, level, place, languages and licences are read with no model (stored wishes that no resume states, such as pay and exclusions, are then kept). " +
		"The resume itself, name and contact details are not stored. Show the result to the person, then call rank_jobs.",
}, (*App).saveProfile)

// bytes gives an upload's content, up to one byte past what document reads.
// Bytes reads the whole of a document.
func (u Upload) Bytes() ([]byte, error) {
	return io.ReadAll(io.LimitReader(u.Body, document.MaxBytes+1))
}

func (a *App) saveProfile(ctx context.Context, in SaveProfileInput) (out SavedProfile, err error) {
	if out.Name, err = profile.CheckName(in.Name); err != nil {
		return out, err
	}
	if in.ResumeText != "" {
		in.File = &Upload{Name: "the resume", Body: strings.NewReader(in.ResumeText)}
	}
	var read profile.Reading
	switch {
	case in.File != nil:
		data, err := in.File.Bytes()
		if err != nil {
			return out, err
		}
		if read, err = profile.Read(ctx, in.File.Name, data, a.Now()); err != nil {
			return out, err
		}
	case in.Profile == nil:
		return out, job.Errorf(job.InvalidArgument, "there is nothing to save").WithHint("Give profile, resume_text or both.")
	}
	stored, err := a.Store.Profiles(ctx)
	if err != nil {
		return out, err
	}
	at := slices.IndexFunc(stored, func(p store.NamedProfile) bool { return p.Name == out.Name })
	if out.Replaced = at >= 0 && !in.Preview; at >= 0 && read.FromResume {
		read.Profile = overlay(wishesOf(stored[at].Profile), read.Profile)
	}
	if in.Profile != nil {
		read.Profile = overlay(read.Profile, *in.Profile)
	}
	if out.Profile, err = profile.Check(read.Profile); err != nil {
		return out, err
	}
	out.FromResume, out.Findings, out.Warnings = read.FromResume, read.Findings, profileWarnings(out.Profile)
	if in.Preview {
		return out, nil
	}
	now := a.Now()
	out.UpdatedAt = job.Stamp(now)
	return out, a.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutProfile(ctx, out.Name, out.Profile, now) })
}

// wishesOf keeps what a newer resume cannot replace.
func wishesOf(p job.Profile) job.Profile {
	p.TargetTitles, p.Skills, p.YearsExperience, p.Seniority, p.Summary = nil, nil, nil, "", ""
	return p
}

// overlay gives base with the fields that top sets.
func overlay(base, top job.Profile) job.Profile {
	into := reflect.ValueOf(&base).Elem()
	for field, value := range reflect.ValueOf(top).Fields() {
		if !value.IsZero() {
			into.FieldByIndex(field.Index).Set(value)
		}
	}
	return base
}

func profileWarnings(p job.Profile) []string {
	var warnings []string
	if len(p.TargetTitles) == 0 {
		warnings = append(warnings, "There are no target_titles, so the line of work is a guess.")
	}
	if len(p.Locations) == 0 {
		warnings = append(warnings, "There are no locations, so jobs anywhere pass.")
	}
	for _, location := range p.Locations {
		if len(place.Parse(location)) == 0 {
			warnings = append(warnings, fmt.Sprintf("%q is not a known place: write it as \"City, Country\".", location))
		}
	}
	return warnings
}
