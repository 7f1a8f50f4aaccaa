package screen

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/resume"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Candidate is a person held against a job.
type Candidate struct {
	Rank int `json:"rank"`
	*Person
	Score    float64  `json:"score"`
	Title    string   `json:"title,omitempty" jsonschema:"Their latest title"`
	Years    float64  `json:"years_experience,omitempty"`
	Summary  string   `json:"summary"`
	New      bool     `json:"new,omitempty" jsonschema:"Arrived since the review was last opened"`
	Decision Decision `json:"decision,omitempty"`
	Note     string   `json:"note,omitempty"`
	// Rise is how many places the latest refinement moved them up; it lasts until the folder is screened again.
	Rise int `json:"-"`

	Checks   []Check        `json:"requirements"`
	Factors  []match.Factor `json:"factors"`
	Findings []job.Finding  `json:"findings"`
	Opinion  *Opinion       `json:"model,omitempty"`

	// signals are what the score is made of, each from 0 to 1.
	similarity, work float64
	nearest          *title
	meaning          *float64
	// copied reports the lines that are lifted from the job description.
	copied func(line int) bool
}

// Ranking is a pool in order for one job.
type Ranking struct {
	Brief      *Brief
	Pool       *Pool
	Candidates []*Candidate
	store      *store.Reader
	now        time.Time
	// titled says that the vocabulary knows the job's title.
	titled bool
}

// Rank scores everyone in a pool from the index, with what the review holds of earlier model stages and decisions.
func Rank(ctx context.Context, st *store.Reader, review *Review, pool *Pool, knowledge *occupation.Knowledge, now time.Time) (*Ranking, error) {
	if at := slices.IndexFunc(pool.People, func(p *Person) bool { return p.sketch.fingerprint == review.Brief.Fingerprint }); at >= 0 {
		pool.Unread = append(pool.Unread, Unread{File: pool.People[at].File, Code: job.InvalidArgument, Cause: "it is the job description itself"})
		pool.People = slices.Delete(pool.People, at, at+1)
	}
	r := &Ranking{Brief: &review.Brief, Pool: pool, store: st, now: now, titled: len(occupation.Classify(review.Brief.Title, "", nil)) > 0}
	sketches, lifted := make([]*sketch, len(pool.People)), r.Brief.longLines()
	for i, person := range pool.People {
		c := &Candidate{Person: person}
		if c.copied = copiedLines(person.sketch, lifted); c.copied != nil {
			text, err := st.ResumeText(ctx, person.ID)
			if err != nil {
				return nil, err
			}
			findings := slices.DeleteFunc(slices.Clone(person.sketch.Findings), func(f job.Finding) bool { return f.Kind == FindingStuffing })
			own := *person
			own.sketch, c.Person = sketchOf(document.Document{Text: text, Findings: findings}, c.copied), &own
		}
		sketches[i], r.Candidates = c.sketch, append(r.Candidates, c)
	}
	all := newCorpus(sketches)
	checker, similarities := newChecker(r.Brief, all, knowledge, now), all.similarities(r.Brief.terms(), textTerms(r.Brief.Title))
	// The best resume sets the scale, unless even it shares little with the job.
	scale := slices.Max(append(similarities, 0.25))
	for i := range r.Brief.Requirements {
		r.Brief.Requirements[i].Met = 0
	}
	for i, c := range r.Candidates {
		c.similarity, c.Checks, c.Findings = similarities[i]/scale, checker.checks(c.sketch), c.sketch.Findings
		// A resume whose titles could not be read is not thereby in another line of work.
		if c.nearest, c.work = checker.lineOfWork(c.sketch); !c.sketch.placed() && c.work < 0.8*c.similarity*c.similarity {
			c.nearest, c.work = nil, 0.8*c.similarity*c.similarity
		}
		for n, check := range c.Checks {
			if check.Status == Met {
				r.Brief.Requirements[n].Met++
			}
		}
	}
	review.annotate(r.Candidates)
	r.order()
	return r, nil
}

// terms are the job's words as the reviewer has amended them.
func (b *Brief) terms() []term {
	terms, dropped := textTerms(b.Text), textTerms(strings.Join(b.Dropped, " "))
	terms = slices.DeleteFunc(terms, func(t term) bool { return slices.Contains(dropped, t) })
	for _, r := range b.Requirements {
		if r.Added && r.Need != Avoid && r.Kind != KindYears {
			terms = append(terms, textTerms(r.Text)...)
		}
	}
	return terms
}

// lineKey is equal for lines with the same terms; 0 for one so short that two writers could arrive at it.
func lineKey(terms []term) (key uint64) {
	for i := 0; i < len(terms) && len(terms) >= 5; i++ {
		key = key*1099511628211 + uint64(terms[i])
	}
	return key
}

func (b *Brief) longLines() map[uint64]bool {
	keys := map[uint64]bool{}
	for line := range strings.Lines(b.Text) {
		if key := lineKey(distinct(textTerms(line))); key != 0 {
			keys[key] = true
		}
	}
	return keys
}

// copiedLines tells which of a resume's lines are the job's own. It is nil unless they are too many for chance.
func copiedLines(s *sketch, lifted map[uint64]bool) func(int) bool {
	copied := func(i int) bool { return i < len(s.lines) && lifted[lineKey(s.lines[i].terms)] }
	terms := 0
	for i, line := range s.lines {
		if copied(i) {
			terms += len(line.terms)
		}
	}
	if terms < 20 {
		return nil
	}
	return copied
}

// order scores the candidates from their signals, and sorts them.
func (r *Ranking) order() {
	weights := r.weights()
	for _, c := range r.Candidates {
		c.Factors, c.Score = weights.factors(r.Brief, c), 0
		for _, factor := range c.Factors {
			c.Score += factor.Points
		}
		c.Score = tenth(c.Score)
	}
	slices.SortStableFunc(r.Candidates, func(a, b *Candidate) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.File, b.File))
	})
	for i, c := range r.Candidates {
		c.Rank = i + 1
	}
}

func tenth(value float64) float64 { return math.Round(value*10) / 10 }

// resumeOf reads a candidate's resume as it was scored.
func (r *Ranking) resumeOf(ctx context.Context, c *Candidate) (*resume.Resume, error) {
	text, err := r.store.ResumeText(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	parsed, _ := read(text, c.copied)
	return parsed, nil
}

// Summary says in a few sentences what the pool holds.
func (r *Ranking) Summary() string {
	if len(r.Candidates) == 0 {
		return "No resume could be assessed."
	}
	complete, top := 0, r.Candidates[0]
	for _, c := range r.Candidates {
		if met, all := c.tally(Must); met == all {
			complete++
		}
	}
	summary := fmt.Sprintf("%d assessed. %s leads with %.0f points", len(r.Candidates), top.Name, top.Score)
	met, all := top.tally(Must)
	if all == 0 {
		return summary + ". No must-have was recognised, so the order rests on the similarity of the texts."
	}
	summary += fmt.Sprintf(" and %d of %d must-haves; %s them all.", met, all, meeting(complete))
	scarcest := slices.MinFunc(r.Brief.Requirements[:all], func(a, b Requirement) int { return a.Met - b.Met })
	if all > 1 && complete < len(r.Candidates) {
		summary += fmt.Sprintf(" The scarcest is “%s”, which %s.", words.Clip(scarcest.Text, 60), meeting(scarcest.Met))
	}
	return summary
}

func meeting(n int) string {
	switch n {
	case 0:
		return "nobody meets"
	case 1:
		return "one person meets"
	}
	return fmt.Sprintf("%d people meet", n)
}

// tally counts a candidate's requirements of one need, and those of them that are met.
func (c *Candidate) tally(need Need) (met, all int) {
	for _, check := range c.Checks {
		if check.Need == need {
			if all++; check.Status == Met {
				met++
			}
		}
	}
	return met, all
}
