package job

import "time"

// Job is one vacancy, composed from one or more postings. It never holds the description.
type Job struct {
	// N is the store's row number: it orders jobs by arrival and never leaves the process.
	N        int64
	ID       string
	Title    string
	Company  string
	Location string
	URL      string
	Via      string
	// RoleKey is equal for one employer's copies of a role in different places.
	RoleKey  string
	Facts    Facts
	Findings []Finding
	// Requirements are set on the way into the store. A job that is read from it has none: see store.Requirements.
	Requirements []Requirement
	PostedAt     time.Time
	FirstSeenAt  time.Time
	// LastSeenAt is when a source last listed the job.
	LastSeenAt time.Time
	ClosedAt   time.Time
	// RepostOf is the id of the job that this one publishes anew; Reposts counts the whole chain.
	RepostOf string
	Reposts  int
	// Revision grows when the job arrives or changes materially; watch cursors compare with it.
	Revision int64
}

// Since is the earliest date known for the job.
func (j *Job) Since() time.Time {
	if !j.PostedAt.IsZero() && j.PostedAt.Before(j.FirstSeenAt) {
		return j.PostedAt
	}
	return j.FirstSeenAt
}

// Status says whether a job can still be applied to.
type Status string

// The statuses. A job is Unconfirmed when no source has listed it for UnconfirmedAfter.
const (
	Open        Status = "open"
	Unconfirmed Status = "unconfirmed"
	Closed      Status = "closed"
)

// UnconfirmedAfter is how long a job counts as open after a source last listed it.
const UnconfirmedAfter = 30 * 24 * time.Hour

// Expiry is when a closing date has passed. A plain day lasts until it has ended in every time zone. Zero gives zero.
func Expiry(closesAt time.Time) time.Time {
	if !closesAt.IsZero() && closesAt.Equal(closesAt.Truncate(24*time.Hour)) {
		return closesAt.Add(36 * time.Hour)
	}
	return closesAt
}

// Expired reports whether the job's stated closing date has passed. The next import or sync also stores it as closed.
func (j *Job) Expired(now time.Time) bool {
	return j.Facts.ClosesAt != "" && !now.Before(Expiry(Unstamp(j.Facts.ClosesAt)))
}

// Status is the job's status at the time now.
func (j *Job) Status(now time.Time) Status {
	switch {
	case !j.ClosedAt.IsZero() || j.Expired(now):
		return Closed
	case now.Sub(j.LastSeenAt) > UnconfirmedAfter:
		return Unconfirmed
	}
	return Open
}

// Summary is a job as lists show it.
type Summary struct {
	ID             string         `json:"id"`
	Title          string         `json:"title"`
	Company        string         `json:"company"`
	Location       string         `json:"location"`
	Workplace      Workplace      `json:"workplace,omitempty"`
	Seniority      Level          `json:"seniority,omitempty"`
	EmploymentType EmploymentType `json:"employment_type,omitempty"`
	Salary         *Pay           `json:"salary,omitempty"`
	URL            string         `json:"url,omitempty"`
	Via            string         `json:"via,omitempty"`
	PostedAt       string         `json:"posted_at,omitempty"`
	ClosesAt       string         `json:"closes_at,omitempty"`
	Status         Status         `json:"status"`
	RepostOf       string         `json:"repost_of,omitempty"`
}

// Summary is the job as lists show it at the time now.
func (j *Job) Summary(now time.Time) Summary {
	return Summary{
		ID: j.ID, Title: j.Title, Company: j.Company, Location: j.Location,
		Workplace: j.Facts.Workplace, Seniority: j.Facts.Seniority, EmploymentType: j.Facts.EmploymentType,
		Salary: j.Facts.Pay, URL: j.URL, Via: j.Via, PostedAt: Stamp(j.PostedAt), Status: j.Status(now), RepostOf: j.RepostOf,
		ClosesAt: j.Facts.ClosesAt,
	}
}

// Link is one posting of a job.
type Link struct {
	Source     string `json:"source"`
	ExternalID string `json:"external_id"`
	URL        string `json:"url,omitempty"`
	ApplyURL   string `json:"apply_url,omitempty"`
	// Direct marks the employer's own board.
	Direct   bool   `json:"direct"`
	ClosedAt string `json:"closed_at,omitempty"`
}

// EventKind names something that happened to a job.
type EventKind string

// The kinds of event.
const (
	EventFirstSeen EventKind = "first_seen"
	EventChanged   EventKind = "changed"
	EventClosed    EventKind = "closed"
	EventReopened  EventKind = "reopened"
	EventReposted  EventKind = "reposted"
	EventMerged    EventKind = "merged"
	EventUnmerged  EventKind = "unmerged"
)

// Event is one line of a job's history. A change names its Field, with short values Before and After.
type Event struct {
	At     string    `json:"at"`
	Kind   EventKind `json:"kind"`
	Field  string    `json:"field,omitempty"`
	Before string    `json:"before,omitempty"`
	After  string    `json:"after,omitempty"`
}

// Stamp writes a time as the store and all JSON hold it: UTC text that SQLite's datetime() reads. Zero gives "".
func Stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// Unstamp reverses Stamp.
func Unstamp(text string) time.Time {
	t, _ := time.Parse(time.RFC3339, text)
	return t
}
