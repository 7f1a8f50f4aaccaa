package screen

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// loggedRows is how much of each ranking a step keeps.
const loggedRows = 50

// Review is one job held against one folder, with all that the recruiter has done. Its JSON is the stored form.
type Review struct {
	ID  string `json:"id"`
	Job Job    `json:"brief"`
	// Folder is a workspace's Location, and Dir the part of it that holds the resumes.
	Folder string `json:"folder"`
	Dir    string `json:"dir"`
	// Staged and Semantic say which models took part in the latest screening.
	Staged   bool `json:"staged,omitempty"`
	Semantic bool `json:"semantic,omitempty"`

	CreatedAt string `json:"created_at"`
	UpdatedAt string `json:"updated_at"`
	// FinishedAt is empty again after any later decision, refinement or arrival.
	FinishedAt string `json:"finished_at,omitempty"`

	// Ranked has an entry for everyone who was in the latest ranking, by resume id.
	Ranked  map[string]CandidateState `json:"standings"`
	Choices []Choice                  `json:"choices"`
	Steps   []Step                    `json:"steps"`
}

// CandidateState is what a ranking knew of a candidate that their resume does not tell.
type CandidateState struct {
	New     bool     `json:"new,omitempty"`
	Meaning *float64 `json:"meaning,omitempty"`
	Opinion *Opinion `json:"opinion,omitempty"`
	Rise    int      `json:"rise,omitempty"`
}

// Step is one thing that the recruiter did.
type Step struct {
	At     string `json:"at"`
	Action string `json:"action"`
	// Candidates are the ids of those whom it was about.
	Candidates []string    `json:"candidates,omitempty"`
	Input      string      `json:"input,omitempty"`
	Output     string      `json:"output,omitempty"`
	Ranking    []LoggedRow `json:"ranking,omitempty"`
}

// LoggedRow is one row of a ranking in the log.
type LoggedRow struct {
	ID    string  `json:"id"`
	Score float64 `json:"score"`
}

// OpenReview gives the stored review of a job and a folder, or else a new one that is not stored yet.
func OpenReview(ctx context.Context, st *store.Reader, title, text, folder, dir string, now time.Time) (*Review, error) {
	const idLength = 8
	id := ResumeID([]byte(strings.Join([]string{title, words.Key(text), path.Join(folder, dir)}, "\n")))[:idLength]
	for {
		stored, err := Reviews(ctx, st, id, 1)
		switch {
		case err != nil:
			return nil, err
		case len(stored) == 0:
			return &Review{ID: id, Job: NewJob(title, text), Folder: folder, Dir: dir, CreatedAt: job.Stamp(now)}, nil
		case stored[0].Folder == folder || !IsUploads(stored[0].Folder):
			return stored[0], nil
		}
		id = hashOf(id)[:idLength] // that review has moved on to uploads of its own
	}
}

// Reviews gives the reviews whose ids start with prefix, latest first; all of them when most is negative.
func Reviews(ctx context.Context, st *store.Reader, prefix string, most int) ([]*Review, error) {
	bodies, err := st.Reviews(ctx, prefix, most)
	reviews := make([]*Review, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal([]byte(body), &reviews[i]); err != nil {
			return nil, fmt.Errorf("a stored review: %w", err)
		}
		reviews[i].Job.readStoredRequirements()
	}
	return reviews, err
}

// Update changes the stored review, or this one if none is stored, and then becomes the result.
// The change sees what other processes have done meanwhile, so that no decision is lost.
func (v *Review) Update(ctx context.Context, st *store.Store, now time.Time, change func(*Review)) error {
	return st.Write(ctx, func(tx *store.Tx) error { return v.update(ctx, tx, now, change) })
}

func (v *Review) update(ctx context.Context, tx *store.Tx, now time.Time, change func(*Review)) error {
	stored, err := Reviews(ctx, &tx.Reader, v.ID, 1)
	if err != nil {
		return err
	}
	latest := append(stored, v)[0]
	change(latest)
	*v = *latest
	v.UpdatedAt = job.Stamp(now)
	return v.save(ctx, tx)
}

func (v *Review) save(ctx context.Context, tx *store.Tx) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return tx.PutReview(ctx, v.ID, string(body), job.Unstamp(v.UpdatedAt))
}

// RecordScreening takes over the ranking of a screening, and counts the people whom the review had not seen.
// Screening again with nothing changed is not a step.
func (v *Review) RecordScreening(r *Ranking, at string) (arrived int) {
	for _, c := range r.Candidates {
		c.Rise = 0
		if _, known := v.stateOf(c.Person); c.New && !known {
			arrived++
		}
	}
	if arrived > 0 {
		v.FinishedAt = ""
	}
	step := Step{At: at, Action: "screen", Ranking: v.record(r)}
	for _, earlier := range slices.Backward(v.Steps) {
		if earlier.Action == "screen" || earlier.Action == "refine" {
			if slices.Equal(earlier.Ranking, step.Ranking) {
				return arrived
			}
			break
		}
	}
	v.Steps = append(v.Steps, step)
	return arrived
}

// RecordRefinement takes over changed requirements and their ranking.
func (v *Review) RecordRefinement(r *Ranking, at, typed, done string) {
	v.Job = *r.Job
	v.FinishedAt = ""
	v.Steps = append(v.Steps, Step{At: at, Action: "refine", Input: typed, Output: done, Ranking: v.record(r)})
}

func (v *Review) record(r *Ranking) (logged []LoggedRow) {
	v.Ranked = make(map[string]CandidateState, len(r.Candidates))
	for _, c := range r.Candidates {
		v.Ranked[c.ID] = CandidateState{New: c.New, Meaning: c.meaning, Opinion: c.Opinion, Rise: c.Rise}
		if len(logged) < loggedRows {
			logged = append(logged, LoggedRow{c.ID, c.Score})
		}
	}
	return logged
}

// stateOf finds a person in the latest ranking, under any of their resumes.
func (v *Review) stateOf(p *Person) (state CandidateState, known bool) {
	for _, id := range p.ids() {
		state, known = v.Ranked[id]
		if known {
			break
		}
	}
	return state, known
}

// restore gives a candidate what the review holds of them. What a model said holds only for the resume that it read.
func (v *Review) restore(c *Candidate) {
	own := v.Ranked[c.ID]
	c.meaning = own.Meaning
	c.Opinion = own.Opinion
	c.Rise = own.Rise
	choice := v.choiceOf(c.Person)
	c.Note = choice.Note
	if choice.Decision != Undecided {
		c.Decision = choice.Decision
	}
	state, known := v.stateOf(c.Person)
	c.New = c.Decision == "" && (state.New || !known && v.Ranked != nil)
}
