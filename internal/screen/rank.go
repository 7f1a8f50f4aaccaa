package screen

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

// Ranking is a pool in order for one job.
type Ranking struct {
	Job        *Job
	Pool       *Pool
	Candidates []*Candidate
	now        time.Time
}

// Rank scores everyone in a pool, with what the review holds of earlier model stages and decisions.
func Rank(ctx context.Context, st *store.Reader, review *Review, pool *Pool, now time.Time) (*Ranking, error) {
	pool.setAside(review.Job.Fingerprint)
	r := &Ranking{Job: &review.Job, Pool: pool, now: now}
	wording := newJobWords(r.Job)
	jobLines := longLines(r.Job.Text)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, person := range pool.People {
		c := &Candidate{Person: person, scored: person.facts}
		r.Candidates = append(r.Candidates, c)
		group.Go(func() error {
			if pasted := pastedLines(person.facts, jobLines); pasted != nil {
				text, err := st.ResumeText(ctx, person.ID)
				if err != nil {
					return err
				}
				c.scored = readFacts(text, person.facts.Findings, pasted)
			}
			c.assess(r.Job, wording, now, pool.hidden)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, c := range r.Candidates {
		review.restore(c)
		c.Note = pool.shown(c.Note)
	}
	r.order()
	return r, nil
}

// order scores the candidates and sorts them: the best first, and those who are knocked out last.
func (r *Ranking) order() {
	for _, c := range r.Candidates {
		c.score()
	}
	slices.SortFunc(r.Candidates, func(a, b *Candidate) int {
		return cmp.Or(
			cmp.Compare(min(len(a.KnockedOut), 1), min(len(b.KnockedOut), 1)),
			cmp.Compare(b.Score, a.Score),
			cmp.Compare(b.similarity, a.similarity),
			cmp.Compare(a.ID, b.ID), // not the file, whose name is often the person's
		)
	})
	for i, c := range r.Candidates {
		c.Rank = i + 1
	}
}

// Requirements gives the job's requirements, each with the number of candidates who meet it.
func (r *Ranking) Requirements() []RequirementSummary {
	summaries := make([]RequirementSummary, len(r.Job.Requirements))
	for i, requirement := range r.Job.Requirements {
		summaries[i] = requirement.summary()
		for _, c := range r.Candidates {
			if c.Checks[i].Status == match.Met {
				summaries[i].Met++
			}
		}
	}
	return summaries
}

// Summary says in a few sentences what the pool holds.
func (r *Ranking) Summary() message.Message {
	if len(r.Candidates) == 0 {
		return message.New("No resume could be assessed.")
	}
	top := r.Candidates[0]
	met, musts := top.count(Must)
	if musts == 0 {
		return message.New("%d assessed. %s leads with %.0f points. No must-have was found, so titles and wording decide the order.",
			len(r.Candidates), top.Name, top.Score)
	}
	verdicts := map[job.Verdict]int{}
	knockedOut := 0
	for _, c := range r.Candidates {
		verdicts[c.Verdict]++
		knockedOut += min(len(c.KnockedOut), 1)
	}
	sentences := []message.Message{
		message.New("%d assessed. %s leads with %.0f points and %d of %d must-haves.", len(r.Candidates), top.Name, top.Score, met, musts),
		message.New("Strong: %d. A stretch: %d.", verdicts[job.VerdictStrong], verdicts[job.VerdictStretch]),
	}
	if knockedOut > 0 {
		sentences = append(sentences, message.New("Knocked out: %d.", knockedOut))
	}
	scarcest := slices.MinFunc(r.Requirements()[:musts], func(a, b RequirementSummary) int { return a.Met - b.Met })
	if musts > 1 && scarcest.Met < len(r.Candidates) {
		sentences = append(sentences, message.New("The scarcest must-have is “%s”, met by %d.", scarcest.Label, scarcest.Met))
	}
	return message.Join(" ", sentences...)
}

// Find gives the candidate whom a reference names: a rank, or anything that Pool.One takes.
func (r *Ranking) Find(ref string) (*Candidate, error) {
	const longestRank = 6
	if rank, err := strconv.Atoi(strings.TrimPrefix(ref, "#")); err == nil && len(ref) <= longestRank {
		if rank < 1 || rank > len(r.Candidates) {
			return nil, job.Errorf(job.NotFound, "there is no rank %d", rank).WithHint("The ranks go from 1 to %d.", len(r.Candidates))
		}
		return r.Candidates[rank-1], nil
	}
	person, err := r.Pool.One(ref)
	if err != nil {
		return nil, err
	}
	return r.Candidates[slices.IndexFunc(r.Candidates, func(c *Candidate) bool { return c.Person == person })], nil
}

// Shortlist gives the advanced candidates and then the best who are not rejected, so many in all.
func (r *Ranking) Shortlist(size int) []*Candidate {
	var advanced, others []*Candidate
	for _, c := range r.Candidates {
		if c.Decision == Advance {
			advanced = append(advanced, c)
		} else if c.Decision != Reject {
			others = append(others, c)
		}
	}
	all := slices.Concat(advanced, others)
	return all[:min(len(all), size)]
}

// Move is a candidate whose rank a refinement changed.
type Move struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	File  string  `json:"file"`
	From  int     `json:"from"`
	To    int     `json:"to"`
	Score float64 `json:"score"`
}

// MovesSince notes how far each candidate rose, and gives those who changed places within the first rows.
func (r *Ranking) MovesSince(before *Ranking, rows int) []Move {
	was := map[string]int{}
	for _, c := range before.Candidates {
		was[c.ID] = c.Rank
	}
	var moves []Move
	for _, c := range r.Candidates {
		from := was[c.ID]
		c.Rise = from - c.Rank
		if c.Rise != 0 && min(from, c.Rank) <= rows {
			moves = append(moves, Move{c.ID, c.Name, c.File, from, c.Rank, c.Score})
		}
	}
	return moves
}
