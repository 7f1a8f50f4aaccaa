package screen

import (
	"context"
	"slices"
	"strings"
)

// logPrefix opens the name of every decision log, by which indexing knows to pass it over.
const logPrefix = "review-log-"

// IsLog reports whether a file has the name of a decision log.
func IsLog(name string) bool {
	return strings.HasPrefix(name, logPrefix) && strings.HasSuffix(name, ".json")
}

// logRows is how many undecided candidates a log details.
const logRows = 25

// Log is the record of a review: the requirements, the last ranking, each choice and each step.
type Log struct {
	Report
	Job        string   `json:"job"`
	CreatedAt  string   `json:"created_at"`
	FinishedAt string   `json:"finished_at"`
	Decisions  []Choice `json:"decisions"`
	Steps      []Step   `json:"steps"`
	// Files gives the file of each id that the steps name.
	Files map[string]string `json:"files"`
}

// LogName is where a review's log goes unless its reviewer says otherwise.
func (v *Review) LogName() string { return logPrefix + v.ID + ".json" }

// Report gives a ranking's report with some of its candidates, in detail.
func (v *Review) Report(ctx context.Context, r *Ranking, rows []*Candidate) (Report, error) {
	return Report{
		ReviewID: v.ID, Title: r.Brief.Title, Folder: v.Folder, Summary: r.Summary(), Requirements: r.Brief.Requirements,
		Assessed: len(r.Candidates), Results: rows, NotAssessed: r.Pool.Unread, NotAssessedCount: len(r.Pool.Unread),
	}, r.Detail(ctx, rows...)
}

// Log details the best candidates and all who were advanced or held. Decisions lists the rejected too.
func (v *Review) Log(ctx context.Context, r *Ranking) (Log, error) {
	report, err := v.Report(ctx, r, slices.DeleteFunc(slices.Clone(r.Candidates), func(c *Candidate) bool {
		return c.Rank > logRows && c.Decision != Advance && c.Decision != Hold
	}))
	log := Log{Report: report, Job: v.Brief.Text, CreatedAt: v.CreatedAt, FinishedAt: v.FinishedAt, Decisions: v.Choices, Steps: v.Steps, Files: map[string]string{}}
	for _, c := range r.Candidates {
		for _, f := range c.Copies {
			log.Files[f.ResumeID] = f.Path
		}
	}
	return log, err
}
