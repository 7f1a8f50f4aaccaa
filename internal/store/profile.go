package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// NamedProfile is a stored profile.
type NamedProfile struct {
	Name      string      `json:"name"`
	Profile   job.Profile `json:"profile"`
	UpdatedAt string      `json:"updated_at"`
	// Resume is how the profile's latest resume was read; nil if it had none.
	Resume *ResumeReading `json:"-"`
}

// ResumeReading is what a resume gave, before the person changed anything. It tells their corrections from the rest.
type ResumeReading struct {
	// Suggested is the profile that the resume suggested.
	Suggested job.Profile
	// Hash is that of the career as it was read; "" when the career is not kept.
	Hash string
}

// Profiles gives every stored profile, by name, each with its career if one is kept.
func (r *Reader) Profiles(ctx context.Context) ([]NamedProfile, error) {
	rows, err := r.q.Profiles(ctx)
	profiles := make([]NamedProfile, len(rows))
	for i, row := range rows {
		profiles[i] = NamedProfile{Name: row.Name, UpdatedAt: row.UpdatedAt}
		if err := decodeProfile(row, &profiles[i]); err != nil {
			return nil, fmt.Errorf("profile %s: %w", row.Name, err)
		}
	}
	return profiles, err
}

func decodeProfile(row gen.ProfilesRow, into *NamedProfile) error {
	err := json.Unmarshal([]byte(row.Body), &into.Profile)
	if err == nil && row.Career != "" {
		err = json.Unmarshal([]byte(row.Career), &into.Profile.Career)
	}
	if err == nil && row.Suggested != "" {
		into.Resume = &ResumeReading{Hash: row.ReadHash}
		err = json.Unmarshal([]byte(row.Suggested), &into.Resume.Suggested)
	}
	return err
}

// PutCareer stores a profile's career, replacing any that it had.
func (tx *Tx) PutCareer(ctx context.Context, name string, career job.Career) error {
	body, err := json.Marshal(career)
	if err != nil {
		return err
	}
	return tx.q.PutCareer(ctx, gen.PutCareerParams{Profile: name, Career: string(body)})
}

// PutResumeReading stores what a profile's latest resume gave.
func (tx *Tx) PutResumeReading(ctx context.Context, name string, reading ResumeReading) error {
	body, err := json.Marshal(reading.Suggested)
	if err != nil {
		return err
	}
	return tx.q.PutResumeReading(ctx, gen.PutResumeReadingParams{Profile: name, Suggested: string(body), ReadHash: reading.Hash})
}

// ForgetCareer removes a profile's career. Scrub must follow for no trace to be left.
func (tx *Tx) ForgetCareer(ctx context.Context, name string) error {
	return each(ctx, name, tx.q.ForgetCareer, tx.forgetJudgements)
}

// PutProfile stores a profile under a name, replacing any that had it. Its stored career stays as it is.
func (tx *Tx) PutProfile(ctx context.Context, name string, profile job.Profile, at time.Time) error {
	body, err := json.Marshal(profile)
	if err != nil {
		return err
	}
	return tx.q.PutProfile(ctx, gen.PutProfileParams{Name: name, Body: string(body), UpdatedAt: job.Stamp(at)})
}

// DeleteProfile removes a profile and its career, keeping its labels, and reports whether there was one.
func (tx *Tx) DeleteProfile(ctx context.Context, name string) (bool, error) {
	if err := each(ctx, name, tx.q.DeleteProfileResume, tx.forgetJudgements); err != nil {
		return false, err
	}
	rows, err := tx.q.DeleteProfile(ctx, name)
	return rows > 0, err
}
