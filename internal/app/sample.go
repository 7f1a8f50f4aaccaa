package app

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"jobsift/eval/recall"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/profile"
	"jobsift/internal/resume"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/labels"
)

const (
	sampleSource = "sample"
	// gradedProfile holds the sample's grades. Rankings learn from labels, so the default profile has none.
	gradedProfile = "graded"
)

// LoadSample fills an empty store with the embedded sample: postings, a profile and its grades.
func (a *App) LoadSample(ctx context.Context) error {
	postings, err := sampleRecords(ctx, "postings.jsonl", sampleSource)
	if err != nil {
		return err
	}
	copies, err := sampleRecords(ctx, "copies.jsonl", sampleSource+":aggregator")
	if err != nil {
		return err
	}
	for i := range postings {
		postings[i].Direct = true
	}
	now := a.Now()
	records := append(postings, copies...)
	newest := slices.MaxFunc(records, func(a, b job.Record) int { return a.PostedAt.Compare(b.PostedAt) }).PostedAt
	shift := now.UTC().Truncate(24*time.Hour).AddDate(0, 0, -1).Sub(newest)
	for i, record := range records {
		if !record.PostedAt.IsZero() {
			records[i].PostedAt = record.PostedAt.Add(shift)
		}
	}
	if _, _, err := ingest.Store(ctx, a.Store, now, true, records); err != nil {
		return err
	}
	closed := strings.Fields(string(sampleFile("closed.txt")))
	if _, err := ingest.Reconcile(ctx, a.Store, now, sampleSource, func(id string) bool { return !slices.Contains(closed, id) }, true); err != nil {
		return err
	}
	return a.Store.Write(ctx, func(tx *store.Tx) error { return putSampleProfile(ctx, tx, now) })
}

// sampleFile reads an embedded file, which cannot fail.
func sampleFile(name string) []byte {
	data, _ := fs.ReadFile(labels.FS, name)
	return data
}

func sampleRecords(ctx context.Context, name, from string) (records []job.Record, err error) {
	_, err = source.Read(ctx, bytes.NewReader(sampleFile(name)), source.Options{Source: from}, source.Sink{
		Record: func(record job.Record) error {
			records = append(records, record)
			return nil
		},
		Skip: func(int, string) {},
	})
	return records, err
}

func putSampleProfile(ctx context.Context, tx *store.Tx, now time.Time) error {
	const file = "profiles/" + gradedProfile + ".json"
	person, err := profile.Decode(file, sampleFile(file))
	if err != nil {
		return err
	}
	if err := cmp.Or(tx.PutProfile(ctx, job.DefaultProfile, person, now), tx.PutProfile(ctx, gradedProfile, person, now)); err != nil {
		return err
	}
	if err := tx.PutCareer(ctx, job.DefaultProfile, resume.Read(string(sampleFile("resume.md")))); err != nil {
		return err
	}
	grades, _, err := recall.ReadQrels(ctx, &tx.Reader, string(sampleFile("qrels.tsv")))
	for i := 0; err == nil && i < len(grades); i++ {
		err = tx.PutLabel(ctx, gradedProfile, grades[i].PostingN, job.Grade(grades[i].Grade), now)
	}
	return err
}
