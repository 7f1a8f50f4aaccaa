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

// Decision is what the reviewer chose for a candidate.
type Decision string

// The decisions. Undecided takes one back.
const (
	Advance   Decision = "advance"
	Hold      Decision = "hold"
	Reject    Decision = "reject"
	Undecided Decision = "undecided"
)

// Decisions lists every Decision.
var Decisions = []Decision{Advance, Hold, Reject, Undecided}

// loggedRows is how much of each ranking a step keeps.
const loggedRows = 50

// Review is one job held against one folder, with all that its reviewer has done.
type Review struct {
	ID    string `json:"id"`
	Brief Brief  `json:"brief"`
	// Folder is a workspace's Location, and Dir the part of it that holds the resumes.
	Folder string `json:"folder"`
	Dir    string `json:"dir"`
	// Staged and Semantic say which models took part in the latest screening.
	Staged   bool `json:"staged,omitempty"`
	Semantic bool `json:"semantic,omitempty"`

	CreatedAt  string `json:"created_at"`
	UpdatedAt  string `json:"updated_at"`
	FinishedAt string `json:"finished_at,omitempty"`

	// Standings has an entry for everyone who was in the latest ranking, by resume id.
	Standings map[string]Standing `json:"standings"`
	Choices   []Choice            `json:"choices"`
	Steps     []Step              `json:"steps"`
}

// Standing is what a ranking knew of a person that the index does not.
type Standing struct {
	New     bool     `json:"new,omitempty"`
	Meaning *float64 `json:"meaning,omitempty"`
	Opinion *Opinion `json:"opinion,omitempty"`
	Rise    int      `json:"rise,omitempty"`
}

// Choice is a decision on a person. File and Name find them again when their resume has been edited.
type Choice struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Decision Decision `json:"decision"`
	Note     string   `json:"note,omitempty"`
	At       string   `json:"at"`
}

// Step is one thing that the reviewer did.
type Step struct {
	At     string `json:"at"`
	Action string `json:"action"`
	// Candidates are the ids of those whom it was about.
	Candidates []string `json:"candidates,omitempty"`
	Input      string   `json:"input,omitempty"`
	Output     string   `json:"output,omitempty"`
	Ranking    []Placed `json:"ranking,omitempty"`
}

// Placed is one row of a logged ranking.
type Placed struct {
	ID    string  `json:"id"`
	Score float64 `json:"score"`
}

// ReviewID is the same for the same job and folder, so that screening them again takes the review up again.
func ReviewID(title, text, folder, dir string) string {
	return ResumeID([]byte(strings.Join([]string{title, words.Key(text), path.Join(folder, dir)}, "\n")))[:8]
}

// Reviews gives the reviews whose ids start with prefix, latest first; all of them when most is negative.
func Reviews(ctx context.Context, st *store.Reader, prefix string, most int) ([]*Review, error) {
	bodies, err := st.Reviews(ctx, prefix, most)
	reviews := make([]*Review, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal([]byte(body), &reviews[i]); err != nil {
			return nil, fmt.Errorf("a stored review: %w", err)
		}
	}
	return reviews, err
}

// Update changes the stored review, or this one if none is stored, and then becomes the result.
// The change sees what other processes have done meanwhile, so that no decision is lost.
func (v *Review) Update(ctx context.Context, st *store.Store, now time.Time, change func(*Review)) error {
	return st.Write(ctx, func(tx *store.Tx) error {
		stored, err := Reviews(ctx, &tx.Reader, v.ID, 1)
		if err != nil {
			return err
		}
		latest := append(stored, v)[0]
		change(latest)
		*v = *latest
		v.UpdatedAt = job.Stamp(now)
		return v.save(ctx, tx)
	})
}

func (v *Review) save(ctx context.Context, tx *store.Tx) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return tx.PutReview(ctx, v.ID, string(body), job.Unstamp(v.UpdatedAt))
}

// Record takes over a ranking and its requirements. With arrivals, those whom the last ranking lacked become new and the rest old.
func (v *Review) Record(r *Ranking, step Step, arrivals bool) {
	standings := make(map[string]Standing, len(r.Candidates))
	for _, c := range r.Candidates {
		if arrivals {
			c.Rise = 0
			c.New = v.Standings != nil && c.Decision == "" && !slices.ContainsFunc(c.Copies, func(f store.ResumeFile) bool { _, seen := v.Standings[f.ResumeID]; return seen })
		}
		if standings[c.ID] = (Standing{c.New, c.meaning, c.Opinion, c.Rise}); len(step.Ranking) < loggedRows {
			step.Ranking = append(step.Ranking, Placed{c.ID, c.Score})
		}
	}
	v.Brief, v.Standings = *r.Brief, standings
	// Opening a review again, with nothing changed, is not a step.
	if last := len(v.Steps) - 1; last < 0 || !arrivals || !slices.Equal(v.Steps[last].Ranking, step.Ranking) {
		v.Steps = append(v.Steps, step)
	}
}

func (c Choice) isOf(p *Person) bool {
	return p.has(c.ID) || c.Name == p.Name && (c.File == p.File || slices.Contains(p.Also, c.File))
}

func (v *Review) annotate(candidates []*Candidate) {
	for _, c := range candidates {
		standing := v.Standings[c.ID]
		c.New, c.meaning, c.Opinion, c.Rise = standing.New, standing.Meaning, standing.Opinion, standing.Rise
		for _, choice := range v.Choices {
			if choice.isOf(c.Person) {
				c.Decision, c.Note = choice.Decision, choice.Note
			}
		}
	}
}

// Decide records a decision in place of any earlier one on the same person.
func (v *Review) Decide(c *Candidate, decision Decision, note, at string) Choice {
	made := Choice{c.ID, c.Name, c.File, decision, note, at}
	v.Choices = slices.DeleteFunc(v.Choices, func(choice Choice) bool { return choice.isOf(c.Person) })
	if c.Decision, c.Note = "", ""; decision != Undecided {
		c.Decision, c.Note = decision, note
		v.Choices = append(v.Choices, made)
	}
	v.Steps = append(v.Steps, Step{At: at, Action: string(decision), Candidates: []string{c.ID}, Input: note})
	return made
}
