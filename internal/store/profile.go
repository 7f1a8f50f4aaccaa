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
}

// Profiles gives every stored profile, by name.
func (r *Reader) Profiles(ctx context.Context) ([]NamedProfile, error) {
	rows, err := r.q.Profiles(ctx)
	profiles := make([]NamedProfile, len(rows))
	for i, row := range rows {
		profiles[i] = NamedProfile{Name: row.Name, UpdatedAt: row.UpdatedAt}
		if err := json.Unmarshal([]byte(row.Body), &profiles[i].Profile); err != nil {
			return nil, fmt.Errorf("profile %s: %w", row.Name, err)
		}
	}
	return profiles, err
}

// PutProfile stores a profile under a name, replacing any that had it.
func (tx *Tx) PutProfile(ctx context.Context, name string, profile job.Profile, at time.Time) error {
	body, err := json.Marshal(profile)
	if err != nil {
		return err
	}
	return tx.q.PutProfile(ctx, gen.PutProfileParams{Name: name, Body: string(body), UpdatedAt: job.Stamp(at)})
}

// DeleteProfile removes a profile, keeping its labels, and reports whether there was one.
func (tx *Tx) DeleteProfile(ctx context.Context, name string) (bool, error) {
	rows, err := tx.q.DeleteProfile(ctx, name)
	return rows > 0, err
}
