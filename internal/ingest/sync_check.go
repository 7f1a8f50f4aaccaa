package ingest

import (
	"context"
	"errors"
	"slices"
	"sync"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// checkTitle is what a check searches for, so that it sends nothing of the user's.
const checkTitle = "engineer"

// KindCheck is what one kind of source answered. It is meant to be shared, so it names no board, host, key or search.
type KindCheck struct {
	Kind   string `json:"kind"`
	Status string `json:"status" jsonschema:"ok, empty, failed or not_tried"`
	// Reason says why it was not tried, or at which step it failed.
	Reason     string   `json:"reason,omitempty"`
	Code       job.Code `json:"code,omitempty"`
	HTTPStatus int      `json:"http_status,omitempty"`
	Rows       int      `json:"rows"`
	Unreadable int      `json:"unreadable,omitempty"`
	// Missing names the fields that no row had.
	Missing []string `json:"missing,omitempty"`
}

// Check asks each kind for one page of its list, and for one description where those take a request. It stores nothing.
// A kind that needs a board or an address is tried with the first of the sources that has one.
func (s *Sync) Check(ctx context.Context, kinds []*source.Kind, sources []store.Source) []KindCheck {
	checks := make([]KindCheck, len(kinds))
	var running sync.WaitGroup
	for i, kind := range kinds {
		src := store.Source{Kind: kind.Name}
		at := slices.IndexFunc(sources, func(stored store.Source) bool { return stored.Kind == kind.Name })
		if at >= 0 {
			src = sources[at]
		}
		checks[i] = KindCheck{Kind: kind.Name, Status: "not_tried"}
		switch {
		case at < 0 && (kind.Class == source.ClassEmployer || kind.Class == source.ClassAddress || kind.Unofficial):
			checks[i].Reason = "you have no source of this kind"
		case kind.CheckKeys(s.Keys) != nil:
			checks[i].Reason = "its key is not set"
		case s.Now.Before(src.PausedUntil) && src.Failures < breakerAfter:
			checks[i].Reason = "it has asked for a pause"
		default:
			running.Go(func() { checks[i] = s.check(ctx, kind, src) })
		}
	}
	running.Wait()
	return checks
}

func (s *Sync) check(ctx context.Context, kind *source.Kind, src store.Source) KindCheck {
	check := KindCheck{Kind: kind.Name, Status: "ok"}
	v, _ := s.plan(src, 1)
	query := source.Query{}
	if kind.Searches && kind.Class != source.ClassEmployer {
		query.What = checkTitle
	}
	if len(kind.Countries) > 0 && src.Board == "" {
		query.Country = kind.Countries[0]
	}
	w := &listWalk{visit: v, position: map[string]int{}}
	if v.result.Error != nil {
		return check.failed("its settings", v.result.Error)
	}
	if err := w.signIn(ctx); err != nil {
		return check.failed("signing in", err)
	}
	if _, err := w.page(ctx, &cursor{Call: w.call(query), seen: map[string]bool{}}); err != nil {
		return check.failed("the list", err)
	}
	check.Rows = len(w.records)
	check.Unreadable = v.result.Skipped
	if len(w.records) == 0 {
		check.Status = "empty"
		return check
	}
	if kind.NeedsDetails() {
		var err error
		if w.records[0], err = v.detail(ctx, w.records[0]); err != nil {
			return check.failed("a description", err)
		}
	}
	v.ref.NameCompany(w.records, "")
	check.Missing = missingFields(w.records)
	return check
}

// failed leaves the error's words out, since they name the host.
func (c KindCheck) failed(step string, err error) KindCheck {
	c.Status = "failed"
	c.Reason = step
	c.Code = job.AsError(err).Code
	if failure, ok := errors.AsType[*fetch.Failure](err); ok {
		c.HTTPStatus = failure.Status
	} else if c.Code == job.SourceUnavailable {
		c.Reason += " has another shape than expected"
	}
	return c
}

func missingFields(records []job.Record) (missing []string) {
	for _, field := range []struct {
		name string
		has  func(job.Record) bool
	}{
		{"company", func(r job.Record) bool { return r.Company != "" }},
		{"location", func(r job.Record) bool { return len(r.Locations) > 0 }},
		{"description", func(r job.Record) bool { return r.Description != "" }},
		{"url", func(r job.Record) bool { return r.URL != "" }},
		{"posted_at", func(r job.Record) bool { return !r.PostedAt.IsZero() }},
	} {
		if !slices.ContainsFunc(records, field.has) {
			missing = append(missing, field.name)
		}
	}
	return missing
}
