package app

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"jobsift/internal/rank"
	"jobsift/internal/store"
	"jobsift/internal/version"
)

// fatePatience bounds the wait for another writer. Fates are worked out again at the next occasion.
const fatePatience = 3 * time.Second

// FatesInput picks the profile whose fates are recorded.
type FatesInput struct {
	ProfileName string `json:"profile_name"`
}

// RecordFates brings the view job_fates up to date for a stored profile. In a large store that takes many times as long
// as a ranking, and is left to the first query that reads the view.
var RecordFates = Define(Spec{
	Name: "record_fates", Title: "Record each job's fate", Description: "Records each job's score, or the gate that drops it, for SQL.",
}, func(a *App, ctx context.Context, in FatesInput) (struct{}, error) {
	jobs, _, err := a.Store.Extent(ctx)
	if err != nil || jobs > rank.ExactUpTo {
		return struct{}{}, err
	}
	return struct{}{}, a.recordFates(ctx, in.ProfileName)
})

// recordAllFates does so for every stored profile.
func (a *App) recordAllFates(ctx context.Context) error {
	stored, err := a.Store.Profiles(ctx)
	for i := 0; err == nil && i < len(stored); i++ {
		err = a.recordFates(ctx, stored[i].Name)
	}
	return err
}

// recordFates does nothing while the stored fates still hold. They take no account of applications, which are private.
func (a *App) recordFates(ctx context.Context, name string) error {
	request, name, err := a.rankRequest(ctx, ProfileRef{ProfileName: name})
	if err != nil {
		return err
	}
	var state string
	var fates []store.Fate
	current := false
	err = a.Store.Read(ctx, func(st *store.Reader) (err error) {
		if state, err = stateOfFates(ctx, st, request); err != nil {
			return err
		}
		if current, err = st.HasFates(ctx, name, state); err != nil || current {
			return err
		}
		fates, err = rank.Fates(ctx, st, request)
		return err
	})
	if err != nil || current {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, fatePatience)
	defer cancel()
	// A store that is busy or cannot be written is still of use as it stands, and judged_at shows how old its fates are.
	_ = a.Store.WriteBulk(ctx, func(tx *store.Tx) error { return tx.PutFates(ctx, name, state, request.Now, fates) })
	return nil
}

// stateOfFates is a digest of what a job's fate depends on.
func stateOfFates(ctx context.Context, st *store.Reader, request rank.Request) (string, error) {
	taxonomies, taxonomyErr := st.Taxonomies(ctx)
	digest := sha256.New()
	encodeErr := json.NewEncoder(digest).Encode([]any{
		version.Number, request.Now.Format(time.DateOnly), st.Stamp(), taxonomies,
		request.Profile, request.Profile.Career, request.Grades,
	})
	return hex.EncodeToString(digest.Sum(nil)), errors.Join(taxonomyErr, encodeErr)
}
