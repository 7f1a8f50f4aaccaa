package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// maxParts is the most postings that a job is composed from; any more only add their links.
const maxParts = 6

// revision rebuilds the jobs whose postings a transaction touched, each once, and writes their history.
type revision struct {
	tx      *store.Tx
	now     time.Time
	touched map[int64]*change
	// read holds the postings that are already normalised, by row number.
	read map[int64]*entry
}

// change is what happened to a job's postings.
type change struct {
	// edited is a posting whose source now says something else; 0 if there is none.
	edited int64
	closed []store.Posting
	// stored stands in for the job's row, where the caller has altered it or the job is new.
	stored *job.Job
	isNew  bool
}

func newRevision(tx *store.Tx, now time.Time) *revision {
	return &revision{tx: tx, now: now, touched: map[int64]*change{}, read: map[int64]*entry{}}
}

func (r *revision) touch(jobN int64) *change {
	if r.touched[jobN] == nil {
		r.touched[jobN] = &change{}
	}
	return r.touched[jobN]
}

func (r *revision) finish(ctx context.Context) error {
	for _, jobN := range slices.Sorted(maps.Keys(r.touched)) {
		if err := r.rebuild(ctx, jobN, r.touched[jobN]); err != nil {
			return err
		}
	}
	return nil
}

func (r *revision) event(ctx context.Context, postingN int64, e job.Event) (int64, error) {
	e.At = job.Stamp(r.now)
	return r.tx.AddEvent(ctx, postingN, e)
}

func (r *revision) rebuild(ctx context.Context, jobN int64, c *change) (err error) {
	stored := c.stored
	if stored == nil {
		if stored, err = r.tx.JobByN(ctx, jobN); err != nil {
			return err
		}
	}
	postings, err := r.tx.PostingsOfJob(ctx, jobN)
	if err != nil {
		return err
	}
	if err := r.settleStatus(ctx, stored, postings, c); err != nil {
		return err
	}
	fresh, content, text, err := r.compose(ctx, postings, stored.ClosedAt.IsZero())
	if err != nil {
		return err
	}
	if c.edited != 0 {
		if err := r.noteEdits(ctx, c.edited, stored, fresh, text); err != nil {
			return err
		}
	}
	// The fresh job has the content, and the stored one the identity and history.
	whole := *fresh
	whole.N = stored.N
	whole.ID = stored.ID
	whole.FirstSeenAt = stored.FirstSeenAt
	whole.ClosedAt = stored.ClosedAt
	whole.RepostOf = stored.RepostOf
	whole.Reposts = stored.Reposts
	whole.Revision = stored.Revision
	if c.isNew {
		return r.tx.AddJob(ctx, &whole, content)
	}
	return r.tx.ReplaceJob(ctx, &whole, content)
}

func (r *revision) compose(ctx context.Context, postings []store.Posting, open bool) (*job.Job, *store.Content, string, error) {
	if e := r.read[postings[0].N]; e != nil && open && len(postings) == 1 {
		return e.job, e.content, e.posting.Text, nil
	}
	var parts []part
	for _, p := range postings[:min(len(postings), maxParts)] {
		next, err := r.part(ctx, p.N)
		if err != nil {
			return nil, nil, "", err
		}
		// An advertisement that has run out elsewhere is no deadline for a job that is still open.
		if open && !p.ClosedAt.IsZero() {
			next.Facts.ClosesAt = ""
		}
		parts = append(parts, next)
	}
	// Among other boards' copies, one with a text knows more than one with a title alone.
	if at := slices.IndexFunc(parts, func(p part) bool { return p.Text != "" }); at > 0 && !postings[0].Direct {
		parts[0], parts[at] = parts[at], parts[0]
	}
	return compose(parts, open)
}

func (r *revision) part(ctx context.Context, postingN int64) (part, error) {
	if e := r.read[postingN]; e != nil {
		return e.part(), nil
	}
	record, _, err := keptRecord(ctx, &r.tx.Reader, postingN)
	return part{normalised(&record), record.Via}, err
}

// closedAt is when a job closed; zero if it is open. The employer's own board decides where there is
// one, since other boards' copies linger.
func closedAt(postings []store.Posting) (at time.Time) {
	for _, p := range postings {
		switch {
		case p.Direct != postings[0].Direct:
		case p.ClosedAt.IsZero():
			return time.Time{}
		case p.ClosedAt.After(at):
			at = p.ClosedAt
		}
	}
	return at
}

// settleStatus closes or reopens a job as its postings say.
func (r *revision) settleStatus(ctx context.Context, j *job.Job, postings []store.Posting, c *change) (err error) {
	wasOpen := j.ClosedAt.IsZero()
	j.ClosedAt = closedAt(postings)
	switch open := j.ClosedAt.IsZero(); {
	case wasOpen && !open:
		_, err = r.event(ctx, postings[0].N, job.Event{Kind: job.EventClosed})
	case !wasOpen && open:
		j.Revision, err = r.event(ctx, postings[0].N, job.Event{Kind: job.EventReopened})
	case open:
		// A board that swaps a posting for its copy has published the job anew, without its ever closing.
		at := slices.IndexFunc(postings, func(p store.Posting) bool {
			return p.ClosedAt.IsZero() && slices.ContainsFunc(c.closed, func(gone store.Posting) bool {
				return gone.Source == p.Source && p.FirstSeenAt.After(gone.FirstSeenAt) && !p.FirstSeenAt.Before(gone.LastSeenAt)
			})
		})
		if at >= 0 {
			j.Reposts++
			_, err = r.event(ctx, postings[at].N, job.Event{Kind: job.EventReposted})
		}
	}
	return err
}

// noteEdits writes an event for each field that changed, and raises the job's revision for a material one.
func (r *revision) noteEdits(ctx context.Context, postingN int64, old, fresh *job.Job, text string) error {
	oldText, _, err := r.tx.Text(ctx, old.N)
	if err != nil {
		return err
	}
	was, is := &old.Facts, &fresh.Facts
	wasAt := placesText(old)
	isAt := placesText(fresh)
	if wasAt != isAt && old.Location != fresh.Location {
		wasAt, isAt = old.Location, fresh.Location
	}
	for _, f := range []struct {
		name, before, after string
		material            bool
	}{
		{"title", old.Title, fresh.Title, words.Key(old.Title) != words.Key(fresh.Title)},
		{"company", old.Company, fresh.Company, false},
		{"salary", payText(was.Pay), payText(is.Pay), true},
		{"location", wasAt, isAt, true},
		{"workplace", string(was.Workplace), string(is.Workplace), true},
		{"employment_type", string(was.EmploymentType), string(is.EmploymentType), false},
		{"closes_at", was.ClosesAt, is.ClosesAt, false},
		{"url", old.URL, fresh.URL, false},
		{"description", oldText, text, false},
	} {
		if f.before == f.after {
			continue
		}
		e := job.Event{Kind: job.EventChanged, Field: f.name}
		if f.name != "description" {
			e.Before = words.Clip(f.before, longestID)
			e.After = words.Clip(f.after, longestID)
		}
		n, err := r.event(ctx, postingN, e)
		if err != nil {
			return err
		}
		if f.material {
			old.Revision = n
		}
	}
	return nil
}

func payText(pay *job.Pay) string {
	if pay == nil {
		return ""
	}
	return pay.String()
}

// placesText is the same for two spellings, or two orders, of the same places.
func placesText(j *job.Job) string {
	if len(j.Facts.Places) == 0 {
		return j.Location
	}
	names := make([]string, len(j.Facts.Places))
	for i, p := range j.Facts.Places {
		names[i] = p.String()
	}
	slices.Sort(names)
	return strings.Join(names, "; ")
}
