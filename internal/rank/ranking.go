// Package rank makes a shortlist from the store: the index narrows it, and package match orders what is left.
// Package rerank has a model read the last few, when asked to.
package rank

import (
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
)

// Mode says how far a ranking goes.
type Mode string

// The modes.
const (
	ModeDeterministic Mode = "deterministic"
	ModeStaged        Mode = "staged"
	ModeAgent         Mode = "agent"
)

// Modes lists every Mode.
var Modes = []Mode{ModeDeterministic, ModeStaged, ModeAgent}

// Request says whom to rank for, and what.
type Request struct {
	Profile job.Profile
	// Grades are the person's labels, by job row number: they are shown, and similar jobs learn from them.
	Grades    map[int64]job.Grade
	Knowledge *occupation.Knowledge
	Now       time.Time
	// These are passed on to the matcher: see match.Setting.
	Keeps            func(*job.Job) bool
	Applied          func(*job.Job) bool
	Shown            map[int64]bool
	Similarity       *match.Similarity
	HideApplications bool
	HideDescriptions bool
	// Top is the most rows to give.
	Top int
	// Only, unless nil, limits the ranking to these job row numbers.
	Only []int64
	// NearMisses is how many dropped jobs to list; Gate, if set, takes them from that gate alone.
	NearMisses int
	Gate       match.Gate
	// Exhaustive judges every job in the line of work however large the store, as a measure for the pruning.
	Exhaustive bool
}

// Result is one row of a shortlist.
type Result struct {
	job.Summary
	Score     float64           `json:"score"`
	Verdict   job.Verdict       `json:"verdict" jsonschema:"strong, stretch or no"`
	Reasons   []message.Message `json:"reasons"`
	Tradeoffs []message.Message `json:"tradeoffs"`
	Also      []string          `json:"also" jsonschema:"Ids of the same employer's other copies of this role"`
	Factors   []job.Factor      `json:"factors,omitempty"`
	DroppedBy *match.Drop       `json:"dropped_by,omitempty"`
	Label     *job.Grade        `json:"label,omitempty"`
	// Application is the stage of the person's application to this job, or to one that it reposts.
	Application string `json:"application,omitempty"`
	// Model is set on the rows that a model read.
	Model *ModelVerdict `json:"model,omitempty"`

	// New is set, on request, for a job that a watch cursor has not been shown as it now is.
	New bool     `json:"-"`
	Job *job.Job `json:"-"`
	// Requirements is the job's fit table.
	Requirements []match.Row `json:"-"`
}

// Funnel says how many jobs each gate dropped.
type Funnel struct {
	Total int `json:"total"`
	// Candidates is how many jobs the prefilter gave. It is never an estimate.
	Candidates int         `json:"candidates"`
	Gates      []GateCount `json:"gates"`
	Passed     int         `json:"passed"`
	// Estimated is set in stores above ExactUpTo jobs, where the counts rest on a sample. The shortlist never does.
	Estimated bool `json:"estimated,omitempty"`
}

// GateCount is one step of a Funnel.
type GateCount struct {
	Gate    match.Gate `json:"gate"`
	Dropped int        `json:"dropped"`
	Left    int        `json:"left"`
}

// Ranking is a shortlist and how it came about.
type Ranking struct {
	Results        []Result    `json:"results"`
	Dropped        []Result    `json:"dropped,omitempty" jsonschema:"Near misses, when asked for"`
	Funnel         Funnel      `json:"funnel"`
	ModeUsed       Mode        `json:"mode_used"`
	FallbackUsed   bool        `json:"fallback_used"`
	FallbackReason string      `json:"fallback_reason,omitempty"`
	Warnings       []string    `json:"warnings,omitempty"`
	Stages         []job.Stage `json:"stages,omitempty"`
	Prefilter      Prefilter   `json:"-"`
}

// Millis is a duration as runs record it.
func Millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
