package screen

import (
	"encoding/json"
	"slices"
	"strings"

	"jobsift/internal/workspace"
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

// LogName is the name of a review's log, unless the recruiter gives another.
func (v *Review) LogName() string { return logPrefix + v.ID + ".json" }

// Log details the best candidates and all who were advanced or held. Decisions lists the rejected too.
func (v *Review) Log(r *Ranking) Log {
	rows := slices.DeleteFunc(slices.Clone(r.Candidates), func(c *Candidate) bool {
		return c.Rank > logRows && c.Decision != Advance && c.Decision != Hold
	})
	log := Log{
		Report: v.Report(r, rows), Job: v.Job.Text, CreatedAt: v.CreatedAt, FinishedAt: v.FinishedAt,
		Decisions: v.Choices, Steps: v.Steps, Files: map[string]string{},
	}
	for _, c := range r.Candidates {
		for _, f := range c.Copies {
			log.Files[f.ResumeID] = f.Path
		}
	}
	return log
}

// Encode gives the log's JSON: indented, unless that makes it too large for a folder to take.
func (l Log) Encode() []byte {
	encoded, _ := json.MarshalIndent(l, "", " ") // strings and numbers always encode
	if len(encoded) >= workspace.MaxWrite {
		encoded, _ = json.Marshal(l)
	}
	return append(encoded, '\n')
}
