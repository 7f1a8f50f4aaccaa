package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/words"
)

const (
	usualDetails = 200
	// feedDetails is fewer, since a first shortlist waits for them.
	feedDetails = 60
	// detailBatch is how many fetched descriptions an interruption can cost.
	detailBatch = 20
	// detailFailures in a row end the fetching for this sync.
	detailFailures = 3
)

// keep stores a list. Where the list lacks the text, it fetches that for the postings that are new or whose
// row changed, unless the source is failing. pending says that some are left for the next sync.
func (v *visit) keep(ctx context.Context, records []job.Record, previous map[string]uint64, healthy bool) (pending bool, err error) {
	if !v.ref.Kind.NeedsDetails() {
		return false, v.write(ctx, records)
	}
	ids := make([]string, len(records))
	for i, record := range records {
		ids[i] = PostingID(record.Source, record.ExternalID)
	}
	stored, err := v.sync.Store.PostingsByID(ctx, ids)
	if err != nil {
		return true, err
	}
	var wanted []job.Record
	for i, record := range records {
		p, known := stored[ids[i]]
		if known && (p.ClosedAt.IsZero() || hasExpired(p.ExpiresAt, v.sync.Now)) && previous[record.ExternalID] == rowHash(record) {
			v.listing[record.ExternalID] = previous[record.ExternalID]
			v.result.Unchanged++
		} else {
			wanted = append(wanted, record)
		}
	}
	var failure error
	if healthy {
		v.wantedFirst(wanted)
		usual := usualDetails
		if v.ref.Kind.Class != source.ClassEmployer {
			usual = feedDetails
		}
		failure = v.fetchDetails(ctx, wanted[:min(len(wanted), cmp.Or(v.sync.MaxDetails, usual))])
	}
	// A new posting can be ranked by its title meanwhile; a known one keeps the text that it has.
	var bare []job.Record
	waiting := 0
	for _, record := range wanted {
		if v.listing[record.ExternalID] != 0 {
			continue
		}
		waiting++
		if _, known := stored[PostingID(record.Source, record.ExternalID)]; !known {
			bare = append(bare, record)
		}
	}
	if waiting > 0 {
		v.note("%d descriptions are left for the next sync", waiting)
	}
	return waiting > 0, cmp.Or(failure, v.write(ctx, bare))
}

// rowHash is never 0, which in a listing marks a posting whose details are yet to be fetched.
func rowHash(record job.Record) uint64 {
	record.Nearby = nil
	encoded, _ := json.Marshal(record)
	return xxhash.Sum64(encoded) | 1
}

// wantedFirst puts first the titles that share the most words with the profiles' titles.
func (v *visit) wantedFirst(records []job.Record) {
	sought := map[string]bool{}
	for _, title := range v.sync.titles(&v.Source) {
		for _, word := range words.Split(title) {
			sought[word] = true
		}
	}
	shared := make(map[string]int, len(records))
	for _, record := range records {
		shared[record.ExternalID] = len(slices.DeleteFunc(words.Split(record.Title), func(word string) bool { return !sought[word] }))
	}
	slices.SortStableFunc(records, func(a, b job.Record) int { return shared[b.ExternalID] - shared[a.ExternalID] })
}

// fetchDetails fetches and stores the whole postings, and gives each its hash in the listing once it is stored.
// One that fails is left for later. The error is that of a host that has stopped answering, or the store's.
func (v *visit) fetchDetails(ctx context.Context, listed []job.Record) (failure error) {
	failures, done := 0, 0
	for batch := range slices.Chunk(listed, detailBatch) {
		var whole []job.Record
		hashes := map[string]uint64{}
		for i := 0; i < len(batch) && failure == nil; i++ {
			done++
			v.sync.Report.Send(job.Progress{Kind: "progress", Message: fmt.Sprintf("%s: description %d of %d", v.Name, done, len(listed))})
			record, err := v.detail(ctx, batch[i])
			var refusal *fetch.Failure
			switch {
			case err == nil:
				whole = append(whole, record)
				hashes[record.ExternalID] = rowHash(batch[i])
				failures = 0
			case job.HasCode(err, job.NotFound):
			default:
				failures++
				if failures == detailFailures || ctx.Err() != nil || errors.As(err, &refusal) && refusal.RetryAfter > 0 {
					failure = err
				}
			}
		}
		if err := v.write(ctx, whole); err != nil {
			return err
		}
		for id, hash := range hashes {
			v.listing[id] = hash
		}
		if failure != nil {
			break
		}
	}
	return failure
}

func (v *visit) detail(ctx context.Context, listed job.Record) (job.Record, error) {
	reply, err := v.follow(ctx, v.ref.DetailURL(listed))
	if err != nil {
		return listed, err
	}
	return v.ref.ParseDetail(reply.Body, listed)
}
